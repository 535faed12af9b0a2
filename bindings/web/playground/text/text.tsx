/** Pasting, opening or writing a puzzle, in any format that the engine reads. */
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Puzzle } from 'slidengine';
import { useTask, useTitle } from '../parts/hooks';
import { Icon } from '../parts/icon';
import { countOf } from '../state/game';
import { keep, recall, update } from '../state/storage';
import { Editor } from './editor';
import {
  draftOf,
  openFile,
  openText,
  SETTINGS,
  STARTERS,
  type Draft,
  type Settings,
} from './draft';
import { Notes } from './notes';
import { Preview } from './preview';
import { read } from './reading';
import './text.css';

const TYPING_PAUSE_MS = 200;
const MOST_LISTED = 500;

export function Text({ id }: { id: string }): VNode {
  useTitle('Paste or write a puzzle');
  const saved = recall<Draft>('text', id) ?? keep('text', id, draftOf(''));
  const { text, settings, pick, moves } = saved.value;
  const change = (part: Partial<Draft>): void => update(saved, { ...part, moves: [] });
  const settle = (more: Settings): void => change({ settings: { ...settings, ...more } });

  const { value: reading, isPending } = useTask(
    async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      signal.throwIfAborted();
      return read(text, settings, pick, signal);
    },
    [text, settings, pick],
  );

  const element = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  useLayoutEffect(() => {
    if (!element.current) return;
    const made = new Editor(element.current, text, (text) => change({ text }));
    setEditor(made);
    return () => made.destroy();
  }, []);
  useEffect(() => editor?.mark(reading?.notes ?? []), [editor, reading]);

  return (
    <div class="text">
      <div class="source stack">
        <div class="row spread">
          <h1>Paste or write a puzzle</h1>
          <FileButton />
        </div>
        <div class="editor" ref={element} />
        <Notes
          notes={reading?.notes ?? []}
          onGoTo={(note) => editor?.goTo(note)}
          onSettle={settle}
        />
      </div>
      <div class="preview stack">
        {reading && reading.puzzles.length > 1 && (
          <Picker
            puzzles={reading.puzzles}
            pick={isPending ? pick : reading.pick}
            onPick={(pick) => change({ pick })}
          />
        )}
        {reading?.verdict ? (
          // Until the text is read again, the board is the old one, and takes no move.
          <div class="stack" inert={isPending}>
            <Preview
              verdict={reading.verdict}
              moves={moves}
              onMove={(moves) => update(saved, { moves })}
            />
          </div>
        ) : (
          <p class="placeholder">The board appears here, ready to play.</p>
        )}
      </div>
      <div class="extras stack">
        <div class="row">
          <button onClick={() => openText('')}>New text</button>
          <button onClick={() => openText(STARTERS.board)}>Try a board</button>
          <button onClick={() => openText(STARTERS.rewrite)}>Invent with patterns</button>
          <button onClick={() => openText(STARTERS.cycles)}>Invent with cycles</button>
        </div>
        <HowToRead settings={settings} onSettle={settle} />
      </div>
    </div>
  );
}

function FileButton(): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => input.current?.click()}>
        <Icon name="file" /> Open a file
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) openFile(file);
          currentTarget.value = '';
        }}
      />
    </>
  );
}

interface PickerProps {
  puzzles: (Puzzle | undefined)[];
  pick: number;
  onPick: (pick: number) => void;
}

/** A long collection is listed a part at a time, round the puzzle that is shown. */
function Picker({ puzzles, pick, onPick }: PickerProps): VNode {
  const first = Math.max(0, pick - MOST_LISTED / 2);
  return (
    <label class="field">
      This text holds {countOf(puzzles.length, 'puzzle')}
      <select value={pick} onChange={(event) => onPick(Number(event.currentTarget.value))}>
        {puzzles.slice(first, first + MOST_LISTED).map((puzzle, i) => (
          <option value={first + i} disabled={!puzzle}>
            {first + i + 1}. {puzzle ? (puzzle.name ?? puzzle.puzzle) : 'has an error'}
            {puzzle?.expect?.length !== undefined && ` (${countOf(puzzle.expect.length)})`}
          </option>
        ))}
      </select>
    </label>
  );
}

function HowToRead({
  settings,
  onSettle,
}: {
  settings: Settings;
  onSettle: (more: Settings) => void;
}): VNode {
  const given = Object.entries(settings).filter(([, value]) => value);
  return (
    <details>
      <summary>
        How to read it
        {given.length > 0 && ` (${given.map((entry) => entry.join(': ')).join(', ')})`}
      </summary>
      <div class="settings">
        {(Object.entries(SETTINGS) as [keyof Settings, string][]).map(([name, example]) => (
          <label class="field">
            {name}
            <input
              value={settings[name] ?? ''}
              placeholder={`such as ${example}`}
              autocapitalize="off"
              spellcheck={false}
              onInput={(event) => onSettle({ [name]: event.currentTarget.value })}
            />
          </label>
        ))}
      </div>
    </details>
  );
}
