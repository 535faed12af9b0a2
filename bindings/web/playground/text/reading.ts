/** What the engine makes of a text. */
import {
  loadMany,
  SlidengineError,
  validate,
  type Note,
  type Options,
  type Puzzle,
  type Verdict,
} from 'slidengine';
import { messageOf } from '../state/notice';
import { MOST_BYTES, SETTINGS, TOO_LONG, type Settings } from './draft';

export interface Reading {
  /** Each record of the text, with nothing in place of a broken one. */
  puzzles: (Puzzle | undefined)[];
  /** Errors first. */
  notes: Note[];
  /** The record that was asked for or, if that is broken, the first good one; and its verdict. */
  pick: number;
  verdict?: Verdict;
}

export async function read(
  text: string,
  settings: Settings,
  wanted: number,
  signal: AbortSignal,
): Promise<Reading> {
  const notes = new Map<string, Note>();
  const onNote = (note: Note): void => {
    const key = note.kind === 'assumed' ? note.message : `${note.line ?? 0} ${note.message}`;
    if (!notes.has(key)) notes.set(key, note);
  };
  const reading: Reading = { puzzles: [], notes: [], pick: 0 };
  try {
    if (text.length > MOST_BYTES) throw new Error(`this text is too long: ${TOO_LONG}`);
    const options = { ...optionsOf(settings), signal };
    const records = text.trim() ? await loadMany(text, { ...options, onNote, strict: false }) : [];
    for (const record of records) if (record instanceof SlidengineError) onNote(noteOf(record));
    reading.puzzles = records.map((record) =>
      record instanceof SlidengineError ? undefined : record,
    );
    reading.pick = reading.puzzles[wanted] ? wanted : reading.puzzles.findIndex(Boolean);
    const puzzle = reading.puzzles[reading.pick];
    if (puzzle) {
      // Only the text itself shows what it left unsaid, such as its goal.
      reading.verdict = await (records.length === 1
        ? validate(text, undefined, options)
        : validate(puzzle, undefined, { signal }));
      for (const message of reading.verdict.assumed) onNote({ kind: 'assumed', message });
    }
  } catch (error) {
    onNote(noteOf(error));
  }
  reading.notes = [...notes.values()].sort(
    (a, b) => Number(b.kind === 'error') - Number(a.kind === 'error'),
  );
  return reading;
}

/** The settings that a message offers, as in "give goal: 'snail'". */
export function offeredBy({ message }: Note): [keyof Settings, string][] {
  const offers = message.matchAll(
    new RegExp(`\\b(${Object.keys(SETTINGS).join('|')}): '([^']+)'`, 'g'),
  );
  return Array.from(offers, ([, name, value = '']) => [name as keyof Settings, value]);
}

function optionsOf(settings: Settings): Options {
  const names = Object.keys(SETTINGS) as (keyof Settings)[];
  return Object.fromEntries(
    names.flatMap((name) => (settings[name]?.trim() ? [[name, settings[name].trim()]] : [])),
  );
}

function noteOf(error: unknown): Note {
  const place = error instanceof SlidengineError ? { line: error.line, column: error.column } : {};
  return { kind: 'error', message: messageOf(error), ...place };
}
