/** CodeMirror, with the engine's errors marked in it. */
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import {
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Note } from 'slidengine';

const PLACEHOLDER =
  'Paste a board here: rows of numbers, a list from a program, Rush Hour, a game ID, a log…';

const MOST_MARKED = 200;

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--accent)' },
  { tag: tags.comment, color: 'var(--muted)' },
]);

export class Editor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, text: string, onChange: (text: string) => void) {
    const extensions = [
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      lineNumbers(),
      highlightSpecialChars(),
      placeholder(PLACEHOLDER),
      yaml(),
      syntaxHighlighting(COLOURS),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'Puzzle text', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onChange(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, doc: text, extensions });
    if (text === '') this.#view.focus();
  }

  /** Underlines the word at each error and warning. */
  mark(notes: Note[]): void {
    const diagnostics = notes.slice(0, MOST_MARKED).flatMap((note): Diagnostic[] => {
      if (note.line === undefined || (note.kind !== 'error' && note.kind !== 'warning')) return [];
      return [{ ...this.#wordAt(note), severity: note.kind, message: note.message }];
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  goTo(note: Note): void {
    this.#view.dispatch({ selection: { anchor: this.#wordAt(note).from }, scrollIntoView: true });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  /** The engine counts columns in code points, and the editor in UTF-16. */
  #wordAt({ line = 1, column = 1 }: Note): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    const before = Array.from(text.slice(0, 2 * column))
      .slice(0, column - 1)
      .join('').length;
    const word = /^\S*/.exec(text.slice(before))?.[0] ?? '';
    return { from: from + before, to: from + before + word.length };
  }
}
