/** A text in the editor, and the ways to begin one. Each is a new draft, so Back finds the last. */
import { decode, dump, type Puzzle } from 'slidengine';
import { go } from '../state/navigation';
import { report } from '../state/notice';
import { keep, newId } from '../state/storage';

export const MOST_BYTES = 1_000_000;
export const TOO_LONG = 'the playground reads up to 1 MB; the program slidengine reads any size';

/** The options of the module that say how to read a text, each with an example. */
export const SETTINGS = {
  goal: 'blank-first',
  blank: '9',
  moves: 'blank',
  size: '4x3',
  from: 'scramble',
  puzzle: 'sixteen',
  legend: 'hero=2,wall=1,empty=0,exit=-1',
};

export type Settings = Partial<Record<keyof typeof SETTINGS, string>>;

export interface Draft {
  text: string;
  settings: Settings;
  /** Which of its puzzles is shown, from 0. */
  pick: number;
  /** The moves that were tried on it. */
  moves: string[];
}

export const STARTERS = {
  board: '8 6 7\n2 5 4\n3 0 1\n',
  rewrite: `# Draw each move as it looks before and after.
# . is an empty cell, and $a and $b are any pieces.
puzzle: rewrite
name: Coins that hop
rules:
  moves:
    step: $a . > . $a
    hop: $a $b . > . $b $a
start: xx.oo
goal: oo.xx
`,
  cycles: `# Cells count from 1 in reading order. (1 2 5 4) takes
# the tile on 1 to 2, that on 2 to 5, and so on round.
puzzle: cycles
name: Two rings
rules:
  moves:
    A: (1 2 5 4)
    B: (2 3 6 5)
start: |
  5 4 1
  6 2 3
`,
};

export function draftOf(text: string): Draft {
  return { text, settings: {}, pick: 0, moves: [] };
}

export function openText(text: string): void {
  const id = newId();
  keep('text', id, draftOf(text));
  go('text', { id });
}

export function openAsText(puzzle: Puzzle): void {
  dump(puzzle).then((yaml) => openText(yaml.replace(/^---\n/, '')), report);
}

export function openFile(file: File): void {
  const read = async (): Promise<string> => {
    if (file.size > MOST_BYTES) throw new Error(`that file is too large: ${TOO_LONG}`);
    return decode(new Uint8Array(await file.arrayBuffer()));
  };
  read().then(openText, report);
}
