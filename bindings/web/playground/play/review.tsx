/** The moves that were made, in the player, and those that brought the goal no nearer. */
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { grade, type Grade, type Puzzle, type Waste } from 'slidengine';
import { useTask } from '../parts/hooks';
import { countOf } from '../state/game';
import { update } from '../state/storage';
import type { ModeProps } from './play';
import { nameOf, positionAfter } from './position';
import { Replay } from './replay';

const SECONDS = 60;
const ROWS_AT_A_TIME = 12;

export function Review({ saved, moves }: ModeProps): VNode {
  const { puzzle, reviewAt = 0 } = saved.value;
  const stopper = useMemo(() => new AbortController(), [moves]);
  const { value, error, isPending } = useTask(
    async (signal) =>
      moves.length > 0
        ? grade({ ...puzzle, moves }, null, { time: SECONDS, signal, stop: stopper.signal })
        : undefined,
    [moves],
  );
  const [rows, setRows] = useState(ROWS_AT_A_TIME);
  const seek = (reviewAt: number): void => update(saved, { reviewAt });
  const wasted = value?.wasted ?? [];
  return (
    <>
      <div class="lead stack">
        <div role="status">
          {moves.length === 0 ? (
            <p class="callout">Make some moves, and then see here which of them were wasted.</p>
          ) : isPending ? (
            <p class="busy">Checking each move…</p>
          ) : value ? (
            <Summary grade={value} />
          ) : (
            <p class="callout bad">{error}</p>
          )}
        </div>
        {isPending && moves.length > 0 && <button onClick={() => stopper.abort()}>Stop</button>}
      </div>
      <div class="stage">
        <Replay puzzle={puzzle} moves={moves} at={reviewAt} onSeek={seek} wasted={value?.wasted} />
      </div>
      <div class="controls stack">
        {wasted.length > 0 && (
          <ul class="wastes" aria-label="Wasted moves">
            {wasted.slice(0, rows).map((waste) => (
              <li>
                <button aria-current={reviewAt === waste.step} onClick={() => seek(waste.step)}>
                  <WastedMove puzzle={puzzle} moves={moves} waste={waste} />
                </button>
              </li>
            ))}
          </ul>
        )}
        {wasted.length > rows && (
          <button onClick={() => setRows(rows + ROWS_AT_A_TIME)}>Show more</button>
        )}
      </div>
    </>
  );
}

function Summary({ grade }: { grade: Grade }): VNode {
  const { status, moves, optimum, lowerBound, wasted, complete } = grade;
  const isSolved = status === 'solved';
  const isPerfect = complete && optimum !== undefined && wasted.length === 0;
  const fewest =
    optimum !== undefined
      ? `The shortest solution has ${optimum}.`
      : complete
        ? 'No moves can solve this puzzle.'
        : `It takes at least ${lowerBound ?? 0}.`;
  return (
    <p class={isPerfect ? 'callout good' : 'callout'}>
      <strong>
        {isSolved ? `Solved in ${countOf(moves.length)}.` : `${countOf(moves.length)} so far.`}
      </strong>{' '}
      {fewest} {isPerfect && 'None was wasted.'}
      {!complete && 'The search ended before every move was checked.'}
    </p>
  );
}

function WastedMove({
  puzzle,
  moves,
  waste,
}: {
  puzzle: Puzzle;
  moves: string[];
  waste: Waste;
}): VNode {
  const { step, cost, better } = waste;
  const before = useTask(() => positionAfter(puzzle, moves.slice(0, step - 1)), [waste]).value;
  const name = (word = ''): string => (before ? nameOf(word, before) : word);
  return (
    <>
      <span>
        <strong>Move {step}:</strong> {name(moves[step - 1])}
        {better !== undefined && <small>better: {name(better)}</small>}
      </span>
      <span class="cost">{cost === undefined ? 'dead end' : `wastes ${cost}`}</span>
    </>
  );
}
