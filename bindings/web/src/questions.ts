/** The verbs that answer questions about puzzles. */
import { SlidengineError, reword } from './errors.js';
import { isObject, toItem, toWords, without } from './inputs.js';
import { puzzleOf, runMany, runOne, toItems } from './puzzles.js';
import { type Flags, checked, only, outcomes } from './records.js';
import { toCensus, toCount, toGrade, toSolution, toVerdict } from './results.js';
import type {
  Census,
  Count,
  CountOptions,
  ExploreOptions,
  GenerateOptions,
  Grade,
  Moves,
  Options,
  Puzzle,
  PuzzleLike,
  Result,
  Solution,
  SolveOptions,
  ValidateOptions,
  Verdict,
} from './types.js';

/**
 * Solves a puzzle, in the fewest moves if that can be proved in time. It rejects for bad input, but
 * an unsolvable puzzle or a limit is a status.
 */
export async function solve(puzzle: PuzzleLike, options: SolveOptions = {}): Promise<Solution> {
  return toSolution(await runOne('run', puzzle, options, 'use solveMany()'));
}

/** Yields the solutions of a text's puzzles, or of several, in order. The time limit is for each. */
export async function* solveMany(
  puzzles: string | Iterable<PuzzleLike>,
  options: SolveOptions = {},
): AsyncGenerator<Solution, void> {
  const each = typeof puzzles === 'string' ? [puzzles] : [...puzzles];
  for await (const outcome of runMany('run', each, options)) yield toSolution(checked(outcome));
}

/** Counts a puzzle's shortest solutions, exactly. */
export async function count(puzzle: PuzzleLike, options: CountOptions = {}): Promise<Count> {
  const flags: Flags = { ...options, count: true };
  return toCount(await runOne('run', puzzle, flags));
}

const JUDGING = ['solve', 'strategy'];
const READING = ['goal', 'rules', 'from', 'blank', 'legend', 'scramble', 'puzzle', 'size'];

/** Checks a puzzle without searching, and replays `moves`, or else the puzzle's own. */
export async function validate(
  puzzle: PuzzleLike,
  moves?: Moves | null,
  options: ValidateOptions = {},
): Promise<Verdict> {
  if (moves == null) return toVerdict(await runOne('validate', puzzle, options));
  const words = toWords(moves);
  const read = puzzleOf(await runOne('convert', puzzle, without(options, ...JUDGING, 'pick')));
  return toVerdict(
    await runOne('validate', { ...read, moves: words }, without(options, ...READING)),
  );
}

/**
 * Replays moves, finds the optimum, and shows each move that wasted distance. The moves may be a
 * log, or an answer with headings and prose; by default they are the puzzle's own.
 */
export async function grade(
  puzzle: PuzzleLike,
  moves?: Moves | Puzzle | Result | null,
  options: Options = {},
): Promise<Grade> {
  const flags: Flags = { ...options, grade: true };
  if (moves == null) return toGrade(await runOne('validate', puzzle, flags));
  const [[against], rest] = await toItems([puzzle], flags);
  const answer = isObject(moves) ? toItem(moves) : toWords(moves as Moves);
  return toGrade(await runOne('validate', answer, { ...rest, against } as Flags));
}

/** Counts the positions that the start can reach, by distance. There is no default time limit. */
export async function explore(puzzle: PuzzleLike, options: ExploreOptions = {}): Promise<Census> {
  return toCensus(await runOne('explore', puzzle, options));
}

async function* generated(plugin: string | null, options: GenerateOptions) {
  if (plugin == null && options.like == null) {
    throw new SlidengineError("no kind of puzzle is named; give one, as in generate('fifteen')");
  }
  for await (const outcome of outcomes('generate', options, undefined, plugin ? [plugin] : [])) {
    const { result } = checked(outcome);
    if (result) throw new SlidengineError(reword(result.reason ?? ''), {}, 'limit');
    yield outcome;
  }
}

/**
 * Makes a puzzle that is proved solvable, of a plugin such as "fifteen" or, with null, `like`
 * another. It rejects if a limit, by default 30 s, comes first.
 */
export async function generate(
  plugin: string | null,
  options: GenerateOptions = {},
): Promise<Puzzle> {
  return puzzleOf((await only(generated(plugin, options), 'use generateMany()')).record);
}

/** Yields `count` puzzles, as they are made. The time limit is the longest wait for the next. */
export async function* generateMany(
  plugin: string | null,
  options: GenerateOptions & { count: number },
): AsyncGenerator<Puzzle, void> {
  for await (const { record } of generated(plugin, options)) yield puzzleOf(record);
}
