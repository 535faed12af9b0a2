/**
 * The address names the view, and the entry of the browser's history names the saved game or draft
 * that it shows. So Back and a reload return to the very thing that was there.
 */
import { signal, type Signal } from '@preact/signals';
import { classicGame, CLASSICS } from '../gallery/classics';
import { playedMoves, type Game } from './game';
import { readLink, writeLink } from './link';
import { messageOf, notice } from './notice';
import { keep, latestId, newId, recall } from './storage';

export type Mode = 'play' | 'solve' | 'review';

export type Route =
  | { view: 'gallery' }
  | { view: 'deal' | 'setup' | 'text'; id: string }
  | { view: 'play'; id: string; game: Signal<Game>; mode: Mode };

interface Entry {
  id?: string;
  mode?: Mode;
}

/** Nothing while a link is being opened. */
export const route = signal<Route | undefined>(undefined);

/** Counts the changes of address, so that slow work can tell that the visitor has gone on. */
let visits = 0;

export function go(view: Route['view'], entry: Entry = {}): void {
  history.pushState(entry, '', `#${view}`);
  followAddress();
  scrollTo(0, 0);
}

export function openGame(game: Game, mode: Mode = 'play'): void {
  const id = newId();
  keep('play', id, game);
  go('play', { id, mode });
}

export function setMode(mode: Mode): void {
  history.pushState({ ...(history.state as Entry), mode }, '');
  followAddress();
}

export function followAddress(): void {
  const visit = ++visits;
  const [view, first, second] = location.hash.slice(1).split('/');
  const entry = (history.state ?? {}) as Entry;
  const { mode = 'play' } = entry;
  const show = (next: Route): void => {
    if (visit !== visits) return;
    if (next.view !== 'gallery') history.replaceState({ id: next.id, mode }, '');
    if (next.view !== 'gallery' && !entry.id) scrollTo(0, 0);
    route.value = next;
  };
  const showNew = (game: Game): void => {
    const id = newId();
    show({ view: 'play', id, game: keep('play', id, game), mode });
  };
  const refuse = (error: unknown): void => {
    notice.value = `This link cannot be opened: ${messageOf(error)}.`;
    show({ view: 'gallery' });
  };

  if (view === 'deal' || view === 'setup' || view === 'text') {
    show({ view, id: entry.id ?? latestId(view) ?? newId() });
  } else if (view === 'play' || view === 'classic') {
    const id = entry.id ?? (first === undefined ? latestId('play') : undefined);
    const game = id === undefined ? undefined : recall<Game>('play', id);
    const classic = first === undefined ? CLASSICS[0] : CLASSICS.find(({ id }) => id === first);
    if (id !== undefined && game) {
      show({ view: 'play', id, game, mode });
    } else if (view === 'play' && first !== undefined) {
      route.value = undefined;
      readLink(first, second).then(showNew, refuse);
    } else if (classic) {
      showNew(classicGame(classic));
    } else {
      refuse('the gallery has no such puzzle');
    }
  } else if (view && view !== 'gallery') {
    refuse('it names no view of the playground');
  } else {
    show({ view: 'gallery' });
  }
}

/** Makes the address the game's share link, soon. The result cancels that. */
export function showInAddress(game: Game): () => void {
  const visit = visits;
  let isWanted = true;
  const write = async (): Promise<void> => {
    const link = await writeLink(game.puzzle, playedMoves(game));
    if (isWanted && visit === visits) history.replaceState(history.state, '', link ?? '#play');
  };
  // Browsers allow about three changes of address a second.
  const timer = setTimeout(() => void write(), 350);
  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
}
