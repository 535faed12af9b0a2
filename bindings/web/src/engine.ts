/** One instance of the WebAssembly module, with strings in place of pointers. It is synchronous. */
import { SlidengineError, reword } from './errors.js';
import { importsFor } from './system.js';

type Pointer = number;

/** See native/exports.c, and the library's call.h and position.h. */
interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): Pointer;
  free(memory: Pointer): void;
  new_engine(memory: number): Pointer;
  fresh_client(): Pointer;
  shared_error(): Pointer;
  error_message(error: Pointer): Pointer;
  decode(bytes: Pointer, count: number, error: Pointer): Pointer;
  se_call(engine: Pointer, request: Pointer, client: Pointer): number;
  se_position_read(engine: Pointer, text: Pointer, error: Pointer): Pointer;
  se_position_apply(position: Pointer, moves: Pointer, error: Pointer): Pointer;
  se_position_restore(
    relative: Pointer,
    bytes: Pointer,
    size: number,
    hash: bigint,
    error: Pointer,
  ): Pointer;
  se_position_free(position: Pointer): void;
  se_position_bytes(position: Pointer, size: Pointer): Pointer;
  se_position_hash(position: Pointer): bigint;
  se_position_is_goal(position: Pointer): number;
  se_position_moves(position: Pointer, error: Pointer): Pointer;
  se_position_board(position: Pointer, error: Pointer): Pointer;
  se_position_puzzle(position: Pointer, error: Pointer): Pointer;
  se_position_estimate(position: Pointer, name: Pointer, value: Pointer): number;
  se_position_prepare(position: Pointer, name: Pointer, client: Pointer): number;
  se_position_search(position: Pointer, seconds: number, client: Pointer): number;
}

export type ReplyKind = 'record' | 'note' | 'progress';

/** Gets each reply's JSON. Returning false ends the call, with the best result so far. */
export type Listener = (kind: ReplyKind, json: string) => boolean;

/** For searches and tables. The heap may grow to twice that, since it fragments. */
const MEMORY_LIMIT = 2 ** 30;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Engine {
  readonly exports: Exports;
  readonly pointer: Pointer;
  readonly error: Pointer;
  #bytes: Uint8Array<ArrayBuffer>;
  #listener: Listener = () => true;

  static async start(compiled: WebAssembly.Module): Promise<Engine> {
    const hear = (kind: ReplyKind) => (_context: Pointer, json: Pointer) =>
      engine.#listener(kind, engine.#text(json));
    const imports = importsFor(compiled, () => new DataView(exports.memory.buffer), {
      take_record: hear('record'),
      take_note: hear('note'),
      take_progress: hear('progress'),
    });
    const instance = await WebAssembly.instantiate(compiled, imports);
    const exports = instance.exports as unknown as Exports;
    const engine: Engine = new Engine(exports);
    return engine;
  }

  private constructor(exports: Exports) {
    exports._initialize();
    this.exports = exports;
    this.#bytes = new Uint8Array(exports.memory.buffer);
    this.error = exports.shared_error();
    this.pointer = allocated(exports.new_engine(MEMORY_LIMIT));
  }

  /** Returns the exit code. */
  call(request: string, listener: Listener): number {
    return this.withText(request, (text) =>
      this.withClient(listener, (client) => this.exports.se_call(this.pointer, text, client)),
    );
  }

  decode(bytes: Uint8Array): string {
    if (bytes.length === 0) return '';
    return this.withBytes(bytes, (copy) =>
      this.takeText(this.exports.decode(copy, bytes.length, this.error)),
    );
  }

  withClient<T>(listener: Listener, use: (client: Pointer) => T): T {
    this.#listener = listener;
    return use(this.exports.fresh_client());
  }

  /** Lends `use` a copy in the module's memory, with a NUL after it. */
  withBytes<T>(bytes: Uint8Array, use: (copy: Pointer) => T): T {
    const copy = allocated(this.exports.malloc(bytes.length + 1));
    try {
      this.memory.set(bytes, copy);
      this.memory[copy + bytes.length] = 0;
      return use(copy);
    } finally {
      this.exports.free(copy);
    }
  }

  withText<T>(text: string, use: (copy: Pointer) => T): T {
    if (text.includes('\0')) throw new SlidengineError('the text holds a NUL; take it out');
    return this.withBytes(encoder.encode(text), use);
  }

  /** Runs a function that stores a 32-bit number through its argument. */
  withNumber<T>(use: (address: Pointer) => T): [result: T, stored: number] {
    return this.withBytes(new Uint8Array(4), (address) => [
      use(address),
      new DataView(this.memory.buffer).getUint32(address, true),
    ]);
  }

  /** For the result of a function that gives NULL with an error. */
  checked(result: Pointer): Pointer {
    if (result !== 0) return result;
    throw new SlidengineError(reword(this.#text(this.exports.error_message(this.error))));
  }

  /** The same for a text, which it frees. */
  takeText(result: Pointer): string {
    const text = this.#text(this.checked(result));
    this.exports.free(result);
    return text;
  }

  /** Growing the memory empties the views of it. */
  get memory(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.exports.memory.buffer);
    return this.#bytes;
  }

  #text(start: Pointer): string {
    return decoder.decode(this.memory.subarray(start, this.memory.indexOf(0, start)));
  }
}

function allocated(memory: Pointer): Pointer {
  if (memory === 0) throw new SlidengineError('out of memory');
  return memory;
}
