/** A puzzle in play. */
import { validate, type Puzzle } from 'slidengine';
import type { Order } from '../deal/deal';
import { notice, sentence } from './notice';

/** What a search found, from the start or from where some moves ended. */
export interface Answer {
  status: 'solved' | 'unsolvable' | 'unknown';
  reason?: string;
  /** The moves that were given, and then those that were found. */
  moves: string[];
  /** How many were given. */
  given: number;
  /** These three are about the moves after those that were given. */
  length?: number;
  lowerBound: number;
  optimal: boolean;
}

export interface Game {
  puzzle: Puzzle;
  /** The moves made, and then those that were undone. */
  moves: string[];
  played: number;
  /** How it is played, if there is more to say than the plugin's summary. */
  help?: string;
  /** The fewest moves from the start, if that has been proved. */
  optimum?: number;
  /** What it was dealt as, so that another can be. */
  order?: Order;
  /** From the start, and from a position that was played to; and which of them is shown. */
  answer?: Answer;
  continuation?: Answer;
  isFromHere?: boolean;
  /** The moves that the player shows, of the answer and of the review. */
  answerAt?: number;
  reviewAt?: number;
}

/**
 * Only the keys that define a puzzle. A file or a link thus sets no limit or strategy, and no
 * length that it claims is believed.
 */
export function essentials({ puzzle, name, start, goal, rules }: Puzzle): Puzzle {
  return { slidengine: 1, puzzle, name, start, goal, rules };
}

export function newGame(puzzle: Puzzle, moves: string[] = []): Game {
  return { puzzle: essentials(puzzle), moves, played: moves.length };
}

/** The game of a log that nobody has checked. It stops before an illegal move, and says so. */
export async function checkedGame(puzzle: Puzzle, moves: string[]): Promise<Game> {
  const log = JSON.stringify({ ...essentials(puzzle), moves });
  const verdict = await validate(log, undefined, { from: 'json' });
  if (verdict.status !== 'illegal') return newGame(verdict.puzzle, verdict.moves);
  const game = await checkedGame(puzzle, moves.slice(0, -1).slice(0, (verdict.step ?? 1) - 1));
  notice.value = `${sentence(verdict.reason ?? 'a move is illegal')} The game stops before it.`;
  return game;
}

export function playedMoves(game: Game): string[] {
  return game.moves.slice(0, game.played);
}

export function startsWith(moves: string[], first: string[]): boolean {
  return first.every((move, i) => move === moves[i]);
}

export function countOf(count: number, thing = 'move'): string {
  return `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;
}
