/** One puzzle, in three modes: playing it, having it solved, and reviewing one's moves. */
import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { useTitle } from '../parts/hooks';
import { Icon } from '../parts/icon';
import { playedMoves, type Game } from '../state/game';
import { route, setMode, showInAddress, type Mode } from '../state/navigation';
import { openAsText } from '../text/draft';
import { Goal } from './goal';
import { Playing } from './playing';
import { usePosition } from './position';
import { Review } from './review';
import { Share } from './share';
import { Solving } from './solving';
import './play.css';

const MODES = { play: 'Play', solve: 'Solve', review: 'Review' };

/** A mode gives a `lead`, the `stage` and perhaps `controls`, which style.css lays out. */
export interface ModeProps {
  saved: Signal<Game>;
  /** The moves that have been made. */
  moves: string[];
}

export function Play({ game: saved, mode }: { game: Signal<Game>; mode: Mode }): VNode {
  const game = saved.value;
  const moves = useMemo(() => playedMoves(game), [game.moves, game.played]);
  const { value: position, error } = usePosition(game.puzzle, moves);
  const [isSharing, setSharing] = useState(false);
  const title = game.puzzle.name?.trim() ? game.puzzle.name : 'Your puzzle';
  useTitle(title);
  useEffect(() => showInAddress(game), [moves, route.value]);

  return (
    <div class="play split">
      <div class="head">
        <div class="row spread">
          <h1 dir="auto">{title}</h1>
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
      {mode === 'solve' ? (
        <Solving saved={saved} moves={moves} isSolved={position?.isSolved ?? false} />
      ) : mode === 'review' ? (
        <Review saved={saved} moves={moves} />
      ) : position ? (
        <Playing saved={saved} moves={moves} position={position} />
      ) : (
        <div class="stage" role="status">
          <p class={error ? 'callout warn' : 'busy'}>{error ?? 'Laying out the board…'}</p>
        </div>
      )}
      <div class="panel">
        {position && (
          <Goal position={position}>
            <button class="quiet" onClick={() => openAsText(game.puzzle)}>
              <Icon name="edit" /> Edit as text
            </button>
          </Goal>
        )}
      </div>
      {isSharing && <Share game={game} mode={mode} onClose={() => setSharing(false)} />}
    </div>
  );
}
