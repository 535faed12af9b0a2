/** What all calls share: the compiled module and the workers. Nothing starts before it is needed. */
import { browser } from './browser.js';
import { SlidengineError } from './errors.js';
import type { Platform } from './platform.js';
import { Pool } from './pool.js';

/** Quick calls have workers of their own, so that they never wait for a search. */
export type Lane = 'quick' | 'search';

let platform = browser;
let compiled: Promise<WebAssembly.Module> | undefined;
const pools: Partial<Record<Lane, Pool>> = {};

export function usePlatform(chosen: Platform): void {
  platform = chosen;
}

/** A failed download is tried again by the next call. */
export function compile(): Promise<WebAssembly.Module> {
  return (compiled ??= platform.compile().catch((cause: unknown) => {
    compiled = undefined;
    const reason = `slidengine.wasm could not be loaded (${String(cause)}); check the connection`;
    throw new SlidengineError(reason, {}, 'engine');
  }));
}

export function poolFor(lane: Lane): Pool {
  const searches = Math.min(Math.max(platform.cores(), 2), 4);
  const size = lane === 'quick' ? { most: 2, idle: 2 } : { most: searches, idle: 1 };
  return (pools[lane] ??= new Pool(platform, compile, size));
}

/** Fetches the engine and starts its workers now, so that the first calls need not. */
export async function preload(): Promise<void> {
  poolFor('quick').warm();
  poolFor('search').warm();
  await compile();
}
