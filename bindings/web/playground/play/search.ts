import { solve, type Puzzle, type SolveOptions } from 'slidengine';
import { startsWith, type Answer, type Game } from '../state/game';

/** Solves from where the given moves end. */
export async function search(
  puzzle: Puzzle,
  given: string[],
  options: SolveOptions,
): Promise<Answer> {
  const log = given.length > 0 ? { ...puzzle, moves: given } : puzzle;
  const found = await solve(log, { ...options, continue: given.length > 0 });
  const rest = found.record.result?.continued as
    { optimal?: boolean; lower_bound?: number } | undefined;
  const isSolved = found.status === 'solved';
  return {
    // Moves that lead to a dead end are "incomplete".
    status: found.status === 'solved' || found.status === 'unknown' ? found.status : 'unsolvable',
    // How to raise a limit of the program means nothing here.
    reason: found.reason?.replace(/; allow more \w+$/, ''),
    moves: isSolved ? found.moves : given,
    given: given.length,
    length: isSolved ? found.moves.length - given.length : undefined,
    lowerBound: (given.length > 0 ? rest?.lower_bound : found.lowerBound) ?? 0,
    optimal: (given.length > 0 ? rest?.optimal : found.optimal) ?? false,
  };
}

/** The saved answer whose search began where these moves end. */
export function answerTo(game: Game, given: string[]): Answer | undefined {
  return [game.answer, game.continuation].find(
    (answer) => answer?.given === given.length && startsWith(answer.moves, given),
  );
}

/** The shorter solution and the greater bound of two searches from one position. */
export function combine(earlier: Answer, later: Answer): Answer {
  const best = (earlier.length ?? Infinity) < (later.length ?? Infinity) ? earlier : later;
  const lowerBound = Math.max(earlier.lowerBound, later.lowerBound);
  return { ...best, lowerBound, optimal: best.optimal || best.length === lowerBound };
}
