/** The messages between the caller's thread and a worker. A worker does one task at a time. */
import type { ReplyKind } from './engine.js';
import type { ErrorKind } from './errors.js';
import type { State } from './stepper.js';

export type Task =
  | { type: 'call'; request: string }
  | { type: 'distance'; state: State; seconds: number }
  | { type: 'decode'; bytes: Uint8Array };

export interface Order {
  compiled: WebAssembly.Module;
  task: Task;
  /** What the platform's worker needs to watch the task's stop flag. */
  stopToken: string;
}

export type Report =
  | { type: ReplyKind; json: string }
  | { type: 'done'; code: number }
  | { type: 'failed'; reason: string; kind: ErrorKind };
