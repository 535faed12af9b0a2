/**
 * The library's positions, as values. JavaScript's finalizers do not run during a synchronous
 * search, so a position is kept as bytes, and is in the module's memory only while it is used.
 */
import type { Engine, Listener } from './engine.js';

export interface State {
  /** The puzzle that it stems from, as JSON. */
  origin: string;
  bytes: Uint8Array;
  hash: bigint;
}

/** The distances and heuristics that are known of so many puzzles are remembered. */
const MOST_ORIGINS = 8;
const NEVER = 2 ** 32 - 1;

export class Stepper {
  readonly #engine: Engine;
  /** The start of each origin, the least recently used first. */
  readonly #starts = new Map<string, number>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  start(origin: string): State {
    return this.#save(origin, this.#startOf(origin));
  }

  apply(state: State, moves: string): State {
    const { exports, error } = this.#engine;
    const next = this.#with(state, (position) =>
      this.#engine.withText(moves, (text) => exports.se_position_apply(position, text, error)),
    );
    const saved = this.#save(state.origin, this.#engine.checked(next));
    exports.se_position_free(next);
    return saved;
  }

  isGoal(state: State): boolean {
    return (
      this.#with(state, (position) => this.#engine.exports.se_position_is_goal(position)) !== 0
    );
  }

  text(state: State, part: 'moves' | 'board' | 'puzzle'): string {
    const { exports, error } = this.#engine;
    return this.#with(state, (position) =>
      this.#engine.takeText(exports[`se_position_${part}`](position, error)),
    );
  }

  /** Undefined if the named heuristic has not been prepared. */
  estimate(state: State, name?: string): number | undefined {
    const engine = this.#engine;
    const ask = (text: number) =>
      this.#with(state, (position) =>
        engine.withNumber((value) => engine.exports.se_position_estimate(position, text, value)),
      );
    const [isReady, value] = name == null ? ask(0) : engine.withText(name, ask);
    if (!isReady) return undefined;
    return value === NEVER ? Infinity : value;
  }

  /** This and `search` return the exit code. */
  prepare(state: State, name: string, listener: Listener): number {
    const engine = this.#engine;
    return engine.withText(name, (text) =>
      engine.withClient(listener, (client) =>
        engine.exports.se_position_prepare(this.#startOf(state.origin), text, client),
      ),
    );
  }

  search(state: State, seconds: number, listener: Listener): number {
    const engine = this.#engine;
    return this.#with(state, (position) =>
      engine.withClient(listener, (client) =>
        engine.exports.se_position_search(position, seconds, client),
      ),
    );
  }

  #startOf(origin: string): number {
    const engine = this.#engine;
    const start =
      this.#starts.get(origin) ??
      engine.withText(origin, (text) =>
        engine.checked(engine.exports.se_position_read(engine.pointer, text, engine.error)),
      );
    this.#starts.delete(origin);
    this.#starts.set(origin, start);
    for (const [oldest, position] of this.#starts) {
      if (this.#starts.size <= MOST_ORIGINS) break;
      this.#starts.delete(oldest);
      engine.exports.se_position_free(position);
    }
    return start;
  }

  #save(origin: string, position: number): State {
    const { exports } = this.#engine;
    const [first, size] = this.#engine.withNumber((at) => exports.se_position_bytes(position, at));
    const bytes = this.#engine.memory.slice(first, first + size);
    return { origin, bytes, hash: exports.se_position_hash(position) };
  }

  #with<T>({ origin, bytes, hash }: State, use: (position: number) => T): T {
    const { exports, error } = this.#engine;
    const start = this.#startOf(origin);
    const position = this.#engine.withBytes(bytes, (copy) =>
      this.#engine.checked(exports.se_position_restore(start, copy, bytes.length, hash, error)),
    );
    try {
      return use(position);
    } finally {
      exports.se_position_free(position);
    }
  }
}
