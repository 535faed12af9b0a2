/** From JavaScript's values to the JSON of a request. The library checks what they mean. */
import { SlidengineError } from './errors.js';
import type { Moves, Options } from './types.js';

/** Converts what JSON.stringify would refuse or garble. */
function plain(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && !Number.isFinite(value)) {
    throw new TypeError(`${value} means nothing here`);
  }
  if (value instanceof Map) return Object.fromEntries(value) as unknown;
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
}

export function encode(value: unknown): string {
  try {
    return JSON.stringify(value, plain);
  } catch (thrown) {
    const [cause = ''] = (thrown as Error).message.split('\n');
    throw new SlidengineError(`${cause}; give strings, numbers, arrays or plain objects`);
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    !ArrayBuffer.isView(value)
  );
}

export function without<T extends object>(record: T, ...keys: string[]): T {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key))) as T;
}

/** An item of a request's `puzzles`. A result gives its puzzle and moves, and a Position its puzzle. */
export function toItem(puzzle: unknown): unknown {
  if (puzzle instanceof Promise) {
    throw new SlidengineError('a promise is no puzzle; await it first');
  }
  if (!isObject(puzzle)) return puzzle;
  if (isObject(puzzle.record)) return without(puzzle.record, 'result', 'source');
  const inner = puzzle.puzzle;
  return isObject(inner) ? inner : puzzle;
}

export function toWords(moves: Moves): string {
  if (typeof moves === 'string') return moves;
  if (Array.isArray(moves)) return moves.join(' ');
  throw new SlidengineError('these are no moves; give a string or an array');
}

function toOption(name: string, value: unknown): unknown {
  if (name === 'like') return toItem(value);
  if (!Array.isArray(value)) return value;
  if (name === 'size') return value.join('x');
  return name === 'length' || name === 'walls' ? value.join('..') : value;
}

/** A name that the library does not know is its to refuse. */
export function toOptions(options: Options): Record<string, unknown> {
  const flags = Object.entries(without(options, 'signal', 'stop', 'onProgress', 'onNote'));
  return Object.fromEntries(
    flags.map(([name, value]) => [
      name === 'rules' ? 'rule' : name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
      toOption(name, value),
    ]),
  );
}
