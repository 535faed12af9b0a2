/** What a worker does, on any platform. */
import { Engine, type Listener } from './engine.js';
import { toError } from './errors.js';
import type { Order, Report, Task } from './protocol.js';
import { Stepper } from './stepper.js';

/** Between reports of progress, and between looks at the stop flag. */
const PERIOD_MS = 50;

/** Returns the handler of orders. `isStopped` must answer without the event loop. */
export function serve(
  report: (message: Report) => void,
  isStopped: (token: string) => boolean,
): (order: Order) => Promise<void> {
  let engine: Engine | undefined;
  let stepper: Stepper | undefined;

  function listenerFor(stopToken: string): Listener {
    let due = performance.now() + PERIOD_MS;
    return (type, json) => {
      const isDue = performance.now() >= due;
      if (isDue || type !== 'progress') report({ type, json });
      if (!isDue) return true;
      const goesOn = !isStopped(stopToken);
      due = performance.now() + PERIOD_MS;
      return goesOn;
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
