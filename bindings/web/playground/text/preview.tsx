/** The puzzle that a text holds, ready to be played beside the editor. */
import type { VNode } from 'preact';
import type { Verdict } from 'slidengine';
import { useMemo } from 'preact/hooks';
import { Unsolvable } from '../parts/unsolvable';
import { Goal } from '../play/goal';
import { PlayableBoard, usePosition } from '../play/position';
import { checkedGame, countOf, essentials, newGame } from '../state/game';
import { openGame } from '../state/navigation';
import { report } from '../state/notice';

interface Props {
  verdict: Verdict;
  /** The moves that have been tried here. */
  moves: string[];
  onMove: (moves: string[]) => void;
}

export function Preview({ verdict, moves, onMove }: Props): VNode {
  const puzzle = useMemo(() => essentials(verdict.puzzle), [verdict]);
  const { value: position, error } = usePosition(puzzle, moves);

  function openLog(): void {
    const mode = verdict.status === 'solved' ? 'review' : 'play';
    checkedGame(puzzle, verdict.moves).then((game) => openGame(game, mode), report);
  }

  return (
    <>
      <div class="row">
        <button class="primary" onClick={() => openGame(newGame(puzzle, moves))}>
          Play
        </button>
        <button onClick={() => openGame(newGame(puzzle), 'solve')}>Solve</button>
        {verdict.moves.length > 0 && (
          <button onClick={openLog}>Open its {countOf(verdict.moves.length)}</button>
        )}
      </div>
      {verdict.status === 'unsolvable' && <Unsolvable reason={verdict.reason} />}
      {error && <p class="callout warn">{error}</p>}
      {position && (
        <>
          <PlayableBoard position={position} onMove={onMove} />
          {moves.length > 0 && (
            <p class="row" role="status">
              {position.isSolved ? `Solved in ${countOf(moves.length)}.` : countOf(moves.length)}
              <button class="inline" onClick={() => onMove([])}>
                Restart
              </button>
            </p>
          )}
          <Goal position={position} />
        </>
      )}
    </>
  );
}
