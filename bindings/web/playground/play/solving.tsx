/** A search, with its bounds as they close in, and then its answer in the player. */
import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Progress } from 'slidengine';
import { Choice } from '../parts/choice';
import { Unsolvable } from '../parts/unsolvable';
import { countOf, type Answer, type Game } from '../state/game';
import { messageOf, sentence } from '../state/notice';
import { update } from '../state/storage';
import type { ModeProps } from './play';
import { Replay } from './replay';
import { answerTo, combine, search } from './search';

const FIRST_SECONDS = 15;
const LONGER_SECONDS = 300;
const NO_MOVES: string[] = [];
const ORIGINS = [
  [false, 'The start'],
  [true, 'My position'],
] as const;

export function Solving({ saved, moves, isSolved }: ModeProps & { isSolved: boolean }): VNode {
  const game = saved.value;
  const canContinue = moves.length > 0 && !isSolved;
  const isFromHere = canContinue && game.isFromHere === true;
  const given = isFromHere ? moves : NO_MOVES;
  const answer = answerTo(game, given);
  const { progress, failure, start, stop } = useSearch(saved, given);
  useEffect(() => {
    if (!answer) start(FIRST_SECONDS);
    return stop;
  }, [given]);

  const best = Math.min(progress?.best ?? Infinity, answer?.length ?? Infinity);
  const bound = Math.max(progress?.lowerBound ?? 0, answer?.lowerBound ?? 0);
  const isSettled = answer?.optimal === true || answer?.status === 'unsolvable';
  return (
    <>
      <div class="lead stack">
        {canContinue && (
          <Choice
            label="Solve from"
            options={ORIGINS}
            value={isFromHere}
            onChange={(isFromHere) =>
              update(saved, { isFromHere, answerAt: isFromHere ? moves.length : 0 })
            }
          />
        )}
        {!isSettled && <Bounds bound={bound} best={best} />}
        <div role="status" class={progress && 'unseen'}>
          {progress ? (
            'Searching'
          ) : failure ? (
            <p class="callout bad">{failure}</p>
          ) : (
            answer && <Outcome answer={answer} />
          )}
        </div>
        {!isSettled && (
          <div class="row spread">
            <small class={progress && 'busy'}>{progress && describe(progress)}</small>
            <button class="primary" onClick={() => (progress ? stop() : start(LONGER_SECONDS))}>
              {progress ? 'Stop' : 'Search longer'}
            </button>
          </div>
        )}
      </div>
      <div class="stage">
        <Replay
          puzzle={game.puzzle}
          moves={answer?.moves ?? given}
          at={answer ? (game.answerAt ?? 0) : given.length}
          onSeek={(answerAt) => answer && update(saved, { answerAt })}
        />
      </div>
    </>
  );
}

interface Search {
  /** There while it runs. */
  progress?: Progress;
  failure?: string;
  start: (seconds: number) => void;
  /** What it has found is kept. */
  stop: () => void;
}

function useSearch(saved: Signal<Game>, given: string[]): Search {
  const [state, setState] = useState<Pick<Search, 'progress' | 'failure'> & { given?: string[] }>(
    {},
  );
  const latest = useRef<AbortController | undefined>(undefined);

  function save(found: Answer): void {
    const game = saved.peek();
    const earlier = answerTo(game, given);
    const answer = earlier ? combine(earlier, found) : found;
    const optimum = answer.optimal ? answer.length : game.optimum;
    const kept = given.length > 0 ? { continuation: answer } : { answer, optimum };
    update(saved, kept);
  }

  async function run(time: number): Promise<void> {
    const controller = (latest.current = new AbortController());
    const show: typeof setState = (state) => latest.current === controller && setState(state);
    const onProgress = (progress: Progress): void =>
      show((state) => ({ given, progress: { ...state.progress, task: undefined, ...progress } }));
    show({ given, progress: { seconds: 0 } });
    update(saved, { answerAt: given.length });
    try {
      const found = await search(saved.peek().puzzle, given, {
        time,
        stop: controller.signal,
        onProgress,
      });
      save(found);
      show({});
    } catch (error) {
      show({ given, failure: sentence(messageOf(error)) });
    }
  }

  return {
    ...(state.given === given && state),
    start: (seconds) => void run(seconds),
    stop: () => latest.current?.abort(),
  };
}

function describe({ seconds, nodes, task, share = 0 }: Progress): string {
  const work = task ? `${task}, ${Math.round(share * 100)}%` : countOf(nodes ?? 0, 'position');
  return `${Math.floor(seconds)} s · ${work}`;
}

/** The shortest solution lies between the two figures. The bar is full when they meet. */
function Bounds({ bound, best }: { bound: number; best: number }): VNode {
  return (
    <div class="bounds">
      <dl>
        <div>
          <dt>Lower bound</dt>
          <dd>{bound.toLocaleString('en')}</dd>
        </div>
        <div>
          <dt>Best so far</dt>
          <dd>{best === Infinity ? '–' : best.toLocaleString('en')}</dd>
        </div>
      </dl>
      <div class="bar" style={{ '--closed': bound / Math.max(best, 1) }} />
    </div>
  );
}

function Outcome({ answer }: { answer: Answer }): VNode {
  const where = answer.given > 0 ? ' from here' : '';
  if (answer.status === 'unsolvable') return <Unsolvable reason={answer.reason} where={where} />;
  if (answer.length === undefined) {
    return (
      <p class="callout warn">
        <strong>No solution was found.</strong> {answer.reason && sentence(answer.reason)}
      </p>
    );
  }
  return answer.optimal ? (
    <p class="callout good">
      <strong class="figure">
        {countOf(answer.length)}
        {where}
      </strong>{' '}
      Proved shortest.
    </p>
  ) : (
    <p class="callout">
      <strong>
        Solved in {countOf(answer.length)}
        {where}.
      </strong>{' '}
      That is not proved shortest, but no solution has fewer than{' '}
      {answer.lowerBound.toLocaleString('en')}.
    </p>
  );
}
