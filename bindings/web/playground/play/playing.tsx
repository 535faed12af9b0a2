/** Playing by hand, with undo, redo and hints. */
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { validate } from 'slidengine';
import { DealButton } from '../deal/deal';
import { useTask } from '../parts/hooks';
import { Icon } from '../parts/icon';
import { Unsolvable } from '../parts/unsolvable';
import { countOf, startsWith, type Game } from '../state/game';
import { setMode } from '../state/navigation';
import { update } from '../state/storage';
import { useHint } from './hint';
import type { ModeProps } from './play';
import { nameOf, PlayableBoard } from './position';

export function Playing({ saved, moves, position, about }: ModeProps): VNode {
  const game = saved.value;
  const [hint, askForHint] = useHint(game, moves);
  const verdict = useTask((signal) => validate(game.puzzle, undefined, { signal }), []).value;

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

  useKeys({ u: () => step(-1), r: () => step(1), n: () => step(-Infinity), h: giveHint });
  const isCurrent = position.moves === moves;
  return (
    <>
      <div class="stage">
        <PlayableBoard
          position={position}
          onMove={onMove}
          hint={isCurrent ? hint?.word : undefined}
          takesFocus
        />
      </div>
      <div class="panel stack">
        <p class="count">
          <strong>{position.moves.length}</strong> {position.moves.length === 1 ? 'move' : 'moves'}
          {game.optimum !== undefined && <span class="muted">fewest possible: {game.optimum}</span>}
        </p>
        <div class="toolbar">
          <button aria-disabled={game.played === 0} aria-keyshortcuts="u" onClick={() => step(-1)}>
            <Icon name="undo" /> Undo
          </button>
          <button
            aria-disabled={game.played === game.moves.length}
            aria-keyshortcuts="r"
            onClick={() => step(1)}
          >
            <Icon name="redo" /> Redo
          </button>
          <button
            aria-disabled={game.played === 0}
            aria-keyshortcuts="n"
            onClick={() => step(-Infinity)}
          >
            <Icon name="restart" /> Restart
          </button>
          <button aria-disabled={position.isSolved} aria-keyshortcuts="h" onClick={giveHint}>
            <Icon name="hint" /> {hint?.word === undefined ? 'Hint' : 'Make it'}
          </button>
        </div>
        <div role="status">
          {position.isSolved && <Solved game={game} length={position.moves.length} />}
          {hint && (
            <p class="callout">
              {hint.word !== undefined && <strong>{nameOf(hint.word, position)}. </strong>}
              {hint.message}
            </p>
          )}
          {verdict?.status === 'unsolvable' && <Unsolvable reason={verdict.reason} />}
        </div>
        {position.isSolved && game.order && <DealButton order={game.order} title="Deal another" />}
        {about}
        <p class="keys muted">
          <kbd>u</kbd> undo, <kbd>r</kbd> redo, <kbd>n</kbd> restart, <kbd>h</kbd> hint
        </p>
      </div>
    </>
  );
}

function Solved({ game, length }: { game: Game; length: number }): VNode {
  if (length === 0) return <p class="callout good">This board is at its goal already.</p>;
  return (
    <div class="callout good stack">
      <p>
        <strong>Solved in {countOf(length)}.</strong>{' '}
        {length === game.optimum && 'It cannot be done in fewer.'}
      </p>
      {length !== game.optimum && (
        <button onClick={() => setMode('review')}>See which moves were wasted</button>
      )}
    </div>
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
