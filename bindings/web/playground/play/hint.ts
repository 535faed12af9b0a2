import { useEffect, useRef, useState } from 'preact/hooks';
import { countOf, startsWith, type Answer, type Game } from '../state/game';
import { messageOf, sentence } from '../state/notice';
import { search } from './search';

const SECONDS = 2;

export interface Hint {
  /** The move, if one was found. */
  word?: string;
  message: string;
}

/** A hint for the position after `moves`, and the function that asks for one. */
export function useHint(game: Game, moves: string[]): [Hint | undefined, () => void] {
  const [shown, setShown] = useState<{ hint: Hint; moves: string[] }>();
  // Hints keep to one solution while they are followed. Fresh ones that are not proved could loop.
  const plan = useRef<Answer | undefined>(undefined);
  const running = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => running.current?.abort(), [moves]);

  async function find(signal: AbortSignal): Promise<Hint> {
    const known = [game.continuation, game.answer, plan.current];
    let answer = known.find((answer) => answer && passesThrough(answer, moves));
    if (!answer) {
      setShown({ hint: { message: 'Thinking…' }, moves });
      answer = plan.current = await search(game.puzzle, moves, { time: SECONDS, signal });
    }
    return hintFrom(answer, moves.length);
  }

  function ask(): void {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    void find(signal)
      .catch((error: unknown) => ({ message: sentence(messageOf(error)) }))
      .then((hint) => signal.aborted || setShown({ hint, moves }));
  }

  return [shown?.moves === moves ? shown.hint : undefined, ask];
}

function passesThrough(answer: Answer, moves: string[]): boolean {
  const isWithin = answer.given <= moves.length && moves.length < answer.moves.length;
  return isWithin && startsWith(answer.moves, moves);
}

function hintFrom(answer: Answer, played: number): Hint {
  const left = countOf(answer.moves.length - played);
  if (answer.status === 'solved') {
    const message = answer.optimal
      ? `Proved best: the goal is ${left} away.`
      : `Not proved best: this way takes ${left}.`;
    return { word: answer.moves[played], message };
  }
  if (answer.status === 'unknown') {
    return { message: 'No way to the goal was found so quickly. Solve can search for longer.' };
  }
  return { message: `The goal cannot be reached${played > 0 ? ' from here' : ''}.` };
}
