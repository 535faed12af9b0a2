/** The errors in a text, and what was assumed in reading it. */
import type { VNode } from 'preact';
import type { Note } from 'slidengine';
import { sentence } from '../state/notice';
import type { Settings } from './draft';
import { offeredBy } from './reading';

const MOST_SHOWN = 8;
const LOOKS = {
  error: { title: 'Error', look: 'bad' },
  warning: { title: 'Warning', look: 'warn' },
  assumed: { title: 'Assumed', look: '' },
  note: { title: 'Note', look: '' },
};

interface Props {
  notes: Note[];
  onGoTo: (note: Note) => void;
  onSettle: (settings: Settings) => void;
}

export function Notes({ notes, onGoTo, onSettle }: Props): VNode {
  return (
    <div class="notes" role="status">
      {notes.slice(0, MOST_SHOWN).map((note) => {
        const { title, look } = LOOKS[note.kind];
        return (
          <p class={look ? `callout ${look}` : 'remark'}>
            <strong>{title}:</strong> {look ? sentence(note.message) : note.message}{' '}
            {note.kind !== 'note' && note.line !== undefined && (
              <button class="inline" onClick={() => onGoTo(note)}>
                Line {note.line}, column {note.column ?? 1}
              </button>
            )}
            {offeredBy(note).map(([name, value]) => (
              <button class="inline" onClick={() => onSettle({ [name]: value })}>
                Try {name}: {value}
              </button>
            ))}
          </p>
        );
      })}
      {notes.length > MOST_SHOWN && <p class="muted">And {notes.length - MOST_SHOWN} more.</p>}
    </div>
  );
}
