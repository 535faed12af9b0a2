/** A queue of tasks, and the workers that take them. */
import type { ReplyKind } from './engine.js';
import { SlidengineError, toError } from './errors.js';
import type { Platform, StopFlag, Thread } from './platform.js';
import type { Report, Task } from './protocol.js';

export interface Job {
  task: Task;
  onReply(kind: ReplyKind, json: string): void;
  /** Called once, with the exit code or an error. */
  onEnd(outcome: number | SlidengineError): void;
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
  readonly #limit: number;
  /** The oldest first. It has built the most tables, so it is preferred, and kept. */
  #slots: Slot[] = [];
  #waiting: Job[] = [];
  /** Waiting jobs that are to stop as soon as they start. */
  readonly #stopped = new WeakSet<Job>();

  constructor(platform: Platform, compile: () => Promise<WebAssembly.Module>, limit: number) {
    this.#platform = platform;
    this.#compile = compile;
    this.#limit = limit;
  }

  /** Starts the first worker, which then loads while the module does. */
  warm(): void {
    if (this.#slots.length === 0) this.#spawn();
  }

  submit(job: Job): void {
    this.#waiting.push(job);
    this.#dispatch();
  }

  /** Has the job end as it would at a time limit. */
  stop(job: Job): void {
    const slot = this.#slots.find(({ running }) => running?.job === job);
    if (!slot?.running) {
      this.#stopped.add(job);
      return;
    }
    slot.running.flag.raise();
    slot.running.deadline ??= setTimeout(() => {
      const reason = 'it was stopped before it had a result';
      this.#fail(slot, new SlidengineError(reason, {}, 'limit'));
    }, GRACE_MS);
  }

  /** For a job whose result nobody wants. One that has not started never ends. */
  abandon(job: Job): void {
    this.#waiting = this.#waiting.filter((waiting) => waiting !== job);
    this.stop(job);
  }

  #dispatch(): void {
    for (let job; (job = this.#waiting[0]);) {
      const idle = this.#slots.find(({ running }) => !running);
      // One that is stopping is worth the wait, for its tables.
      const isFreeing = this.#slots.some(({ running }) => running?.deadline);
      if (!idle && (isFreeing || this.#slots.length >= this.#limit)) return;
      this.#waiting.shift();
      try {
        this.#start(idle ?? this.#spawn(), job);
      } catch (thrown) {
        job.onEnd(toError(thrown));
      }
    }
    // A worker's memory never shrinks, so only one stays idle.
    for (const spare of this.#slots.filter(({ running }) => !running).slice(1)) this.#drop(spare);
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
    if (this.#stopped.has(job)) this.stop(job);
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
