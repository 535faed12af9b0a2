/** The verbs that read, write and draw puzzles. */
import { collect } from './call.js';
import { SlidengineError, reword } from './errors.js';
import { isObject, without } from './inputs.js';
import { puzzleOf, runMany, runOne } from './puzzles.js';
import { type Flags, checked, failureOf, only } from './records.js';
import type { Scene } from './scene.js';
import type {
  Controls,
  DumpOptions,
  Options,
  Puzzle,
  PuzzleLike,
  RawRecord,
  RenderOptions,
  SceneOptions,
} from './types.js';

/** Reads one puzzle or log, in any format, and checks it. `onNote` hears what was assumed. */
export async function load(source: PuzzleLike, options: Options = {}): Promise<Puzzle> {
  return puzzleOf(await runOne('convert', source, options, 'use loadMany()'));
}

/** Reads all the puzzles of a text. With `strict: false`, a bad one's error stands in its place. */
export function loadMany(text: string, options?: Options & { strict?: true }): Promise<Puzzle[]>;
export function loadMany(
  text: string,
  options: Options & { strict: boolean },
): Promise<(Puzzle | SlidengineError)[]>;
export async function loadMany(
  text: string,
  options: Options & { strict?: boolean } = {},
): Promise<(Puzzle | SlidengineError)[]> {
  const found = [];
  for await (const outcome of runMany('convert', [text], without(options, 'strict'))) {
    const failure = options.strict === false ? failureOf(outcome) : undefined;
    found.push(failure ?? puzzleOf(checked(outcome)));
  }
  return found;
}

/** A file's text, whether it is in UTF-8, UTF-16, UTF-32 or Windows-1252. Lines end in "\n". */
export async function decode(
  file: Uint8Array | ArrayBuffer,
  controls: Controls = {},
): Promise<string> {
  const bytes = new Uint8Array(file);
  const { records } = await collect({ type: 'decode', bytes }, 'quick', controls);
  return records[0]?.text ?? '';
}

/** Writes a puzzle, a log or a solution, or an array of them, as the text of a file. */
export async function dump(
  puzzles: PuzzleLike | readonly Exclude<PuzzleLike, ArrayLike<unknown>>[],
  options: DumpOptions = {},
): Promise<string> {
  const areSeveral = Array.isArray(puzzles) && puzzles.every(isObject);
  const flags: Flags = { ...options, to: options.to ?? 'yaml', join: true };
  let text = '';
  for await (const outcome of runMany('convert', areSeveral ? puzzles : [puzzles], flags)) {
    text += checked(outcome).text ?? '';
  }
  return text;
}

/** An illegal move or a failed search leaves a record with no picture. */
async function draw(puzzle: PuzzleLike, options: Options, key: string): Promise<RawRecord> {
  const { record, error } = await only(
    runMany('render', [puzzle], options),
    'give the option pick',
  );
  if (key in record) return record;
  throw error ?? new SlidengineError(reword(record.result?.reason ?? 'there is nothing to draw'));
}

/** Draws a puzzle, a log or a solution, as the text of an SVG picture or of a page that plays it. */
export async function render(puzzle: PuzzleLike, options: RenderOptions = {}): Promise<string> {
  return (await draw(puzzle, options, 'text')).text ?? '';
}

/** The shapes and motions of a puzzle and its moves, as data for a player. */
export async function scene(puzzle: PuzzleLike, options: SceneOptions = {}): Promise<Scene> {
  const flags: Flags = { ...options, picture: options.picture ?? 'scene' };
  return (await draw(puzzle, flags, 'scene')).scene as Scene;
}
