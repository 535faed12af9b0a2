/**
 * What outlasts a reload. Each game or draft is a signal that is written to localStorage whenever
 * it changes, under `slidengine/1/KIND/ID`. `slidengine/1/KIND` lists the ids, the latest first.
 * A change of any stored shape takes a new version in that prefix.
 */
import { signal, type Signal } from '@preact/signals';
import { notice } from './notice';

export type Kind = 'play' | 'deal' | 'setup' | 'text';

const PREFIX = 'slidengine/1';
const KEPT_OF_EACH_KIND = 20;

// With these in memory, the page works without storage until it is closed.
const opened = new Map<string, Signal<object>>();
const latestIds = new Map<Kind, string>();
let isFailing = false;

export function newId(): string {
  return Math.random().toString(36).slice(2);
}

/** This tab's latest. At first that is a copy of what was last saved, which another tab may have open. */
export function latestId(kind: Kind): string | undefined {
  const [last] = storedIds(kind);
  const stored = last === undefined || latestIds.has(kind) ? undefined : read(keyOf(kind, last));
  if (typeof stored === 'object' && stored) keep(kind, newId(), stored);
  return latestIds.get(kind);
}

/** What is saved under this id, if anything. */
export function recall<T extends object>(kind: Kind, id: string): Signal<T> | undefined {
  const known = opened.get(keyOf(kind, id)) as Signal<T> | undefined;
  if (known) return known;
  const stored = read(keyOf(kind, id));
  return typeof stored === 'object' && stored ? keep(kind, id, stored as T) : undefined;
}

/** Saves a value, and each later value of the signal that it gives. */
export function keep<T extends object>(kind: Kind, id: string, initial: T): Signal<T> {
  const saved = signal(initial);
  opened.set(keyOf(kind, id), saved);
  saved.subscribe((value) => write(kind, id, value));
  return saved;
}

export function update<T extends object>(saved: Signal<T>, change: Partial<T>): void {
  saved.value = { ...saved.peek(), ...change };
}

function keyOf(kind: Kind, id: string): string {
  return `${PREFIX}/${kind}/${id}`;
}

function storedIds(kind: Kind): string[] {
  const ids = read(`${PREFIX}/${kind}`);
  return Array.isArray(ids) ? ids.map(String) : [];
}

function read(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

function write(kind: Kind, id: string, value: object): void {
  latestIds.set(kind, id);
  const ids = [id, ...storedIds(kind).filter((other) => other !== id)];
  try {
    for (const old of ids.splice(KEPT_OF_EACH_KIND)) localStorage.removeItem(keyOf(kind, old));
    localStorage.setItem(`${PREFIX}/${kind}`, JSON.stringify(ids));
    localStorage.setItem(keyOf(kind, id), JSON.stringify(value));
    isFailing = false;
  } catch {
    if (!isFailing) {
      notice.value =
        "This browser's storage is full or blocked, so a reload will lose your drafts. " +
        'The address of a game still holds its moves.';
    }
    isFailing = true;
  }
}
