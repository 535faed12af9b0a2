/** The share link, and the downloads. */
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { dump, render, type Puzzle } from 'slidengine';
import { Choice } from '../parts/choice';
import { useTask } from '../parts/hooks';
import { Icon } from '../parts/icon';
import { playedMoves, type Game } from '../state/game';
import { writeLink } from '../state/link';
import type { Mode } from '../state/navigation';
import { messageOf, sentence } from '../state/notice';

const FILES = [
  { title: 'Log', ending: 'yaml', make: (log: Puzzle) => dump(log) },
  { title: 'Picture', ending: 'svg', make: (log: Puzzle) => render(log) },
  { title: 'Every step', ending: 'steps.svg', make: (log: Puzzle) => render(log, { steps: true }) },
  { title: 'Replay', ending: 'html', make: (log: Puzzle) => render(log, { picture: 'html' }) },
];

export function Share({
  game,
  mode,
  onClose,
}: {
  game: Game;
  mode: Mode;
  onClose: () => void;
}): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const contents = new Map<string, string[]>([['None', []]]);
  if (game.played > 0) contents.set('Mine', playedMoves(game));
  if (game.answer?.status === 'solved') contents.set('The solution', game.answer.moves);
  if (game.isFromHere && game.continuation?.status === 'solved') {
    contents.set('Mine, and the rest', game.continuation.moves);
  }
  const titles = [...contents.keys()];
  const [chosen, setChosen] = useState(
    mode === 'solve' ? titles.at(-1) : titles[game.played > 0 ? 1 : 0],
  );
  const moves = contents.get(chosen ?? '') ?? [];

  const [message, setMessage] = useState('');
  const { value: fragment, isPending } = useTask(() => writeLink(game.puzzle, moves), [chosen]);
  const link = fragment && new URL(fragment, location.href).href;

  async function copy(link: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      setMessage('The link is copied.');
    } catch {
      field.current?.select(); // There is no clipboard on a host without HTTPS.
      setMessage('The link is selected, for you to copy.');
    }
  }

  async function save({ ending, make }: (typeof FILES)[number]): Promise<void> {
    try {
      const text = await make(moves.length > 0 ? { ...game.puzzle, moves } : game.puzzle);
      download(`${fileName(game.puzzle)}.${ending}`, text);
      setMessage('');
    } catch (error) {
      setMessage(sentence(messageOf(error)));
    }
  }

  return (
    <dialog
      ref={dialog}
      aria-labelledby="share-title"
      onClose={onClose}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div class="stack">
        <div class="row spread">
          <h2 id="share-title">Share</h2>
          <button class="quiet" aria-label="Close" onClick={() => dialog.current?.close()}>
            <Icon name="close" />
          </button>
        </div>
        {titles.length > 1 && (
          <Choice
            label="Moves to include"
            options={titles.map((title) => [title, title] as const)}
            value={chosen}
            onChange={setChosen}
          />
        )}
        {link ? (
          <div class="link">
            <input
              ref={field}
              aria-label="Link"
              readOnly
              value={link}
              onFocus={() => field.current?.select()}
            />
            <button class="primary" onClick={() => void copy(link)}>
              Copy link
            </button>
          </div>
        ) : (
          !isPending && (
            <p class="callout warn">This is too large for a link. Download the log instead.</p>
          )
        )}
        <h3>Download</h3>
        <div class="files">
          {FILES.map((file) => (
            <button onClick={() => void save(file)}>
              <Icon name="save" /> {file.title}
            </button>
          ))}
        </div>
        <p role="status" class="muted">
          {message}
        </p>
      </div>
    </dialog>
  );
}

function fileName({ name = '', puzzle }: Puzzle): string {
  return (
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 40) ?? puzzle
  );
}

function download(name: string, text: string): void {
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
