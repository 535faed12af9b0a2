import type { Puzzle } from 'slidengine';
import puzzles from 'virtual:puzzles';
import { newGame, type Game } from '../state/game';
import { SECTIONS, type Classic } from './list';

export const CLASSICS = SECTIONS.flatMap((section) => section.classics);

export function example(id: string): Puzzle {
  const puzzle = puzzles[id];
  if (!puzzle) throw new Error(`examples/${id}.yaml is not in the gallery's list`);
  return puzzle;
}

export function classicGame({ id, title, help }: Classic): Game {
  const puzzle = example(id);
  // The engine's own tests prove the length of every example.
  const optimum = puzzle.expect?.length;
  return { ...newGame({ ...puzzle, name: title ?? puzzle.name }), help, optimum };
}
