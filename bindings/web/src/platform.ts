/** What differs between browsers and Node. */
import type { Order, Report } from './protocol.js';

/** A flag that a worker can read while it is busy, and so deaf to messages. */
export interface StopFlag {
  token: string;
  /** It must be raised in the end, to free it. */
  raise(): void;
}

export interface Thread {
  send(order: Order): void;
  newStopFlag(): StopFlag;
  /** An idle thread does not keep a process alive. */
  setBusy?(isBusy: boolean): void;
  terminate(): void;
}

export interface Platform {
  compile(): Promise<WebAssembly.Module>;
  spawn(onReport: (report: Report) => void, onCrash: (cause: unknown) => void): Thread;
  cores(): number;
}
