/** One puzzle, in three modes: playing it, having it solved, and reviewing one's moves. */
import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { describePlugin } from 'slidengine';
import { useTask, useTitle } from '../parts/hooks';
import { Icon } from '../parts/icon';
import { playedMoves, type Game } from '../state/game';
import { setMode, showInAddress, type Mode } from '../state/navigation';
import { sentence } from '../state/notice';
import { openAsText } from '../text/draft';
import { Goal } from './goal';
import { Playing } from './playing';
import { usePosition, type Position } from './position';
import { Review } from './review';
import { Share } from './share';
import { Solving } from './solving';
import './play.css';

const MODES = { play: 'Play', solve: 'Solve', review: 'Review' };

export interface ModeProps {
  saved: Signal<Game>;
  /** The moves that have been made. */
  moves: string[];
  /** Where they lead, or for a moment where the moves before led. */
  position: Position;
  /** The goal and the rules, for the end of the panel. */
  about: VNode;
}

export function Play({ game: saved, mode }: { game: Signal<Game>; mode: Mode }): VNode {
  const game = saved.value;
  const moves = useMemo(() => playedMoves(game), [game.moves, game.played]);
  const { value: position, error } = usePosition(game.puzzle, moves);
  const [isSharing, setSharing] = useState(false);
  const title = game.puzzle.name ?? 'Your puzzle';
  useTitle(title);
  useEffect(() => showInAddress(game), [moves, mode]);

  const Current = { play: Playing, solve: Solving, review: Review }[mode];
  return (
    <div class="play split">
      <div class="head">
        <div class="row spread">
          <h1>{title}</h1>
          <button class="quiet" onClick={() => setSharing(true)}>
            <Icon name="share" /> Share
          </button>
        </div>
        <div class="modes" role="group" aria-label="Mode">
          {(Object.entries(MODES) as [Mode, string][]).map(([other, title]) => (
            <button aria-pressed={other === mode} onClick={() => other === mode || setMode(other)}>
              {title}
            </button>
          ))}
        </div>
      </div>
      {position ? (
        <Current
          saved={saved}
          moves={moves}
          position={position}
          about={<About game={game} position={position} />}
        />
      ) : (
        <div class="stage" role="status">
          <p class={error ? 'callout bad' : 'busy'}>{error ?? 'Laying out the board…'}</p>
        </div>
      )}
      {isSharing && <Share game={game} mode={mode} onClose={() => setSharing(false)} />}
    </div>
  );
}

function About({ game, position }: { game: Game; position: Position }): VNode {
  const { help, puzzle } = game;
  const summary = useTask(
    async () => help ?? sentence((await describePlugin(puzzle.puzzle)).summary),
    [],
  );
  return (
    <Goal position={position}>
      <p>{help ?? summary.value}</p>
      <button class="quiet" onClick={() => openAsText(puzzle)}>
        <Icon name="edit" /> Edit as text
      </button>
    </Goal>
  );
}
