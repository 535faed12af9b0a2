/** Reading what stands for a puzzle, and the option `goal`, which the library takes only as a name. */
import { SlidengineError } from './errors.js';
import { isObject, toItem, without } from './inputs.js';
import { type Outcome, only, outcomes } from './records.js';
import type { Options, Puzzle, RawRecord, Request } from './types.js';

export function puzzleOf(record: RawRecord, ...dropped: string[]): Puzzle {
  if (!record.start) throw new SlidengineError('this gives a text, and no puzzle; use dump()');
  return without(record, 'result', 'source', 'text', ...dropped) as Puzzle;
}

/** Reads an item that is only on its way to another call, and gives nothing if it is bad. */
async function tryReading(item: unknown, { signal }: Options): Promise<Puzzle | undefined> {
  try {
    return puzzleOf((await only(outcomes('convert', { signal }, [item]), 'give one')).record);
  } catch (thrown) {
    if (thrown instanceof SlidengineError && thrown.kind === 'input') return undefined;
    throw thrown;
  }
}

function isName(goal: unknown): boolean {
  return typeof goal === 'string' && /^[a-z-]+$/i.test(goal);
}

/** Gives a flat board of numbered tiles the rows that it would get if it were read alone. */
async function inRows(board: unknown, options: Options): Promise<unknown> {
  const isFlat =
    typeof board === 'string'
      ? !/[/\n]/.test(board)
      : Array.from(board as ArrayLike<unknown>).every((cell) => typeof cell === 'number');
  return (isFlat ? await tryReading(board, options) : undefined)?.start ?? board;
}

/** Without its goal, a board's labels may not be readable. */
async function withGoal(item: unknown, options: Options): Promise<unknown> {
  const read = typeof item === 'string' ? await tryReading(item, options) : undefined;
  const record = isObject(item)
    ? item
    : (read ?? { puzzle: 'fifteen', start: await inRows(item, options) });
  const goal = record.puzzle === 'fifteen' ? await inRows(options.goal, options) : options.goal;
  return { ...without(record, 'expect'), goal };
}

/** Converts puzzles to items. A goal that is a board moves from the options into each. */
export async function toItems<T extends Options>(
  puzzles: unknown[],
  options: T,
): Promise<[items: unknown[], rest: T]> {
  const items = puzzles.map(toItem);
  if (options.goal == null || isName(options.goal)) return [items, options];
  const aimed = await Promise.all(items.map((item) => withGoal(item, options)));
  return [aimed, without(options, 'goal')];
}

export async function* runMany(
  command: Request['command'],
  puzzles: unknown[],
  options: Options,
): AsyncGenerator<Outcome> {
  const [items, rest] = await toItems(puzzles, options);
  if (items.length > 0) yield* outcomes(command, rest, items);
}

export async function runOne(
  command: Request['command'],
  puzzle: unknown,
  options: Options,
  mend = 'give one of them',
): Promise<RawRecord> {
  return (await only(runMany(command, [puzzle], options), mend)).record;
}
