/** A queue of tasks, and the workers that take them. */
import type { ReplyKind } from './engine.js';
import { SlidengineError, stoppedEarly, toError } from './errors.js';
import type { Platform, StopFlag, Thread } from './platform.js';
import type { Report, Task } from './protocol.js';

export interface Job {
  task: Task;
  onReply(kind: ReplyKind, json: string): void;
  /** Called once, with the exit code or an error. */
  onEnd(outcome: number | SlidengineError): void;
}

/** How many workers there may be, and how many stay idle. A worker's memory never shrinks. */
export interface Size {
  most: number;
  idle: number;
}

interface Slot {
  thread: Thread;
  running?: { job: Job; flag: StopFlag; deadline?: ReturnType<typeof setTimeout> };
}

/** A worker that is still busy so long after a stop is terminated, and its tables are lost. */
const GRACE_MS = 3000;

export class Pool {
  readonly #platform: Platform;
  readonly #compile: () => Promise<WebAssembly.Module>;
  readonly #size: Size;
  /** The oldest first. It has built the most tables, so it is preferred, and kept. */
  #slots: Slot[] = [];
  #waiting: Job[] = [];

  constructor(platform: Platform, compile: () => Promise<WebAssembly.Module>, size: Size) {
    this.#platform = platform;
    this.#compile = compile;
    this.#size = size;
  }

  /** Starts the first worker, which then loads while the module does. */
  warm(): void {
    if (this.#slots.length === 0) this.#spawn();
  }

  submit(job: Job): void {
    this.#waiting.push(job);
    this.#dispatch();
  }

  /** Has the job end as it would at a time limit. One that has no worker yet has no result. */
  stop(job: Job): void {
    const slot = this.#slots.find(({ running }) => running?.job === job);
    if (slot?.running) {
      slot.running.flag.raise();
      slot.running.deadline ??= setTimeout(() => this.#fail(slot, stoppedEarly()), GRACE_MS);
    } else if (this.#waiting.includes(job)) {
      this.#waiting = this.#waiting.filter((waiting) => waiting !== job);
      job.onEnd(stoppedEarly());
    }
  }

  #dispatch(): void {
    for (let job; (job = this.#waiting[0]);) {
      const idle = this.#slots.find(({ running }) => !running);
      // One that is stopping is worth the wait, for its tables.
      const isFreeing = this.#slots.some(({ running }) => running?.deadline);
      if (!idle && (isFreeing || this.#slots.length >= this.#size.most)) return;
      this.#waiting.shift();
      try {
        this.#start(idle ?? this.#spawn(), job);
      } catch (thrown) {
        job.onEnd(toError(thrown));
      }
    }
    const idle = this.#slots.filter(({ running }) => !running);
    for (const spare of idle.slice(this.#size.idle)) this.#drop(spare);
  }

  #spawn(): Slot {
    const slot: Slot = {
      thread: this.#platform.spawn(
        (report) => this.#hear(slot, report),
        (cause) => this.#fail(slot, toError(cause)),
      ),
    };
    slot.thread.setBusy?.(false);
    this.#slots.push(slot);
    return slot;
  }

  #start(slot: Slot, job: Job): void {
    const flag = slot.thread.newStopFlag();
    slot.running = { job, flag };
    slot.thread.setBusy?.(true);
    this.#compile()
      .then((compiled) => slot.thread.send({ compiled, task: job.task, stopToken: flag.token }))
      .catch((thrown: unknown) => this.#fail(slot, toError(thrown)));
  }

  #hear(slot: Slot, report: Report): void {
    if (report.type === 'done') {
      this.#finish(slot, report.code);
    } else if (report.type !== 'failed') {
      slot.running?.job.onReply(report.type, report.json);
    } else if (report.kind === 'input') {
      this.#finish(slot, new SlidengineError(report.reason));
    } else {
      this.#fail(slot, new SlidengineError(report.reason, {}, report.kind));
    }
  }

  #finish(slot: Slot, outcome: number | SlidengineError): void {
    const { running } = slot;
    slot.running = undefined;
    slot.thread.setBusy?.(false);
    clearTimeout(running?.deadline);
    running?.flag.raise();
    running?.job.onEnd(outcome);
    this.#dispatch();
  }

  /** The worker's memory may be in any state, so it is not used again. */
  #fail(slot: Slot, error: SlidengineError): void {
    this.#drop(slot);
    this.#finish(slot, error);
  }

  #drop(slot: Slot): void {
    this.#slots = this.#slots.filter((other) => other !== slot);
    slot.thread.terminate();
  }
}
