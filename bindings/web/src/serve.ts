/** What a worker does, on any platform. */
import { Engine, type Listener } from './engine.js';
import { toError } from './errors.js';
import type { Order, Report, Task } from './protocol.js';
import { Stepper } from './stepper.js';

const PROGRESS_PERIOD_MS = 50;
/** In a browser, a look at the stop flag takes several milliseconds. */
const STOP_PERIOD_MS = 200;

/** Returns a function that is true once in each period, but for the first. */
function every(periodMs: number): () => boolean {
  let last = performance.now();
  return () => {
    if (performance.now() - last < periodMs) return false;
    last = performance.now();
    return true;
  };
}

/** Returns the handler of orders. `isStopped` must answer without the event loop. */
export function serve(
  report: (message: Report) => void,
  isStopped: (token: string) => boolean,
): (order: Order) => Promise<void> {
  let engine: Engine | undefined;
  let stepper: Stepper | undefined;

  function listenerFor(stopToken: string): Listener {
    const isProgressDue = every(PROGRESS_PERIOD_MS);
    const isLookDue = every(STOP_PERIOD_MS);
    return (type, json) => {
      if (type !== 'progress' || isProgressDue()) report({ type, json });
      return !(isLookDue() && isStopped(stopToken));
    };
  }

  function perform(engine: Engine, task: Task, listener: Listener): number {
    switch (task.type) {
      case 'call':
        return engine.call(task.request, listener);
      case 'distance':
        return (stepper ??= new Stepper(engine)).search(task.state, task.seconds, listener);
      case 'decode':
        listener('record', JSON.stringify({ text: engine.decode(task.bytes) }));
        return 0;
    }
  }

  return async ({ compiled, task, stopToken }) => {
    try {
      engine ??= await Engine.start(compiled);
      report({ type: 'done', code: perform(engine, task, listenerFor(stopToken)) });
    } catch (thrown) {
      const { problem, mend, kind } = toError(thrown);
      report({ type: 'failed', reason: mend ? `${problem}; ${mend}` : problem, kind });
    }
  };
}
