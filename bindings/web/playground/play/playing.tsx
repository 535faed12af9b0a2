/** Playing by hand, with undo, redo and hints. */
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { describePlugin, validate } from 'slidengine';
import { DealButton } from '../deal/deal';
import { useTask } from '../parts/hooks';
import { Icon } from '../parts/icon';
import { countOf, startsWith, type Game } from '../state/game';
import { setMode } from '../state/navigation';
import { sentence } from '../state/notice';
import { update } from '../state/storage';
import { useHint } from './hint';
import type { ModeProps } from './play';
import { nameOf, PlayableBoard, type Position } from './position';

/** For a moment after each move, `position` is still the one before. */
export function Playing({ saved, moves, position }: ModeProps & { position: Position }): VNode {
  const game = saved.value;
  const [hint, askForHint] = useHint(game, moves);
  const verdict = useTask((signal) => validate(game.puzzle, undefined, { signal }), []).value;

  const plugin = useTask(() => describePlugin(game.puzzle.puzzle), []).value;
  const summary = plugin && sentence(plugin.summary);

  /** The moves that were undone are forgotten, unless the new one is the next of them. */
  function onMove(made: string[]): void {
    const history = saved.peek().moves;
    const moves = startsWith(history, made) ? [...history] : made;
    update(saved, { moves, played: made.length, reviewAt: 0 });
  }

  function step(by: number): void {
    const { moves, played } = saved.peek();
    update(saved, { played: Math.max(0, Math.min(played + by, moves.length)), reviewAt: 0 });
  }

  function giveHint(): void {
    if (hint?.word !== undefined) onMove([...moves, hint.word]);
    else if (!position.isSolved) askForHint();
  }

  const actions = { u: () => step(-1), r: () => step(1), n: () => step(-Infinity), h: giveHint };
  useKeys(actions);
  const isCurrent = position.moves === moves;
  const made = position.moves.length;
  const tools = [
    ['undo', 'Undo', 'u', game.played > 0],
    ['redo', 'Redo', 'r', game.played < game.moves.length],
    ['restart', 'Restart', 'n', game.played > 0],
    ['hint', hint?.word === undefined ? 'Hint' : 'Make it', 'h', !position.isSolved],
  ] as const;
  return (
    <>
      <div class="lead stack">
        <p class="help">
          {game.help ?? summary}{' '}
          {game.optimum !== undefined && (
            <span class="muted">It can be done in {countOf(game.optimum)}.</span>
          )}
        </p>
        <div role="status">
          {verdict?.status === 'unsolvable' && (
            <p class="callout warn">
              <strong>This cannot be solved.</strong>{' '}
              <button class="inline" onClick={() => setMode('solve')}>
                See why
              </button>
            </p>
          )}
        </div>
      </div>
      <div class="stage">
        <PlayableBoard
          position={position}
          onMove={onMove}
          hint={isCurrent ? hint?.word : undefined}
          takesFocus
        />
      </div>
      <div class="controls playing stack">
        <div class="toolbar">
          <p class="count">
            <strong>{made}</strong> {made === 1 ? 'move' : 'moves'}
          </p>
          {tools.map(([icon, title, key, isUsable]) => (
            <button
              title={`Key: ${key}`}
              aria-keyshortcuts={key}
              aria-disabled={!isUsable}
              onClick={actions[key]}
            >
              <Icon name={icon} /> {title}
            </button>
          ))}
        </div>
        <div role="status">
          {position.isSolved && <Solved game={game} length={made} />}
          {hint && (
            <p class="callout">
              {hint.word !== undefined && <strong>{nameOf(hint.word, position)}. </strong>}
              {hint.message}
            </p>
          )}
        </div>
        {position.isSolved && game.order && <DealButton order={game.order} title="Deal another" />}
      </div>
    </>
  );
}

function Solved({ game, length }: { game: Game; length: number }): VNode {
  if (length === 0) return <p class="callout good">This board is at its goal already.</p>;
  return (
    <p class="callout good">
      <strong>Solved in {countOf(length)}.</strong>{' '}
      {length === game.optimum && 'It cannot be done in fewer.'}
      {length !== game.optimum && (
        <button class="inline" onClick={() => setMode('review')}>
          See which moves were wasted
        </button>
      )}
    </p>
  );
}

/** Small letters, which the board leaves free, and the usual keys for undo and redo. */
function useKeys(actions: Record<'u' | 'r' | 'n' | 'h', () => void>): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const isElsewhere = (event.target as Element).closest('select, header');
      if (event.defaultPrevented || event.altKey || isElsewhere) return;
      const withControl = { z: event.shiftKey ? actions.r : actions.u, y: actions.r };
      const isControl = event.ctrlKey || event.metaKey;
      const keys: Partial<Record<string, () => void>> = isControl ? withControl : actions;
      const action = keys[isControl ? event.key.toLowerCase() : event.key];
      if (action) event.preventDefault();
      action?.();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}
