import { useEffect, useState } from 'preact/hooks';
import { messageOf, sentence } from '../state/notice';

export interface Outcome<T> {
  value?: T;
  error?: string;
  /** Whether the value or error is still that of earlier inputs. */
  isPending: boolean;
}

/** Runs a task whenever its inputs change, and aborts the one before. */
export function useTask<T>(
  task: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
): Outcome<T> {
  const [done, setDone] = useState<{ value?: T; error?: string; inputs?: unknown[] }>({});
  useEffect(() => {
    const controller = new AbortController();
    const finish = (outcome: { value?: T; error?: string }): void => {
      if (!controller.signal.aborted) setDone({ ...outcome, inputs });
    };
    task(controller.signal).then(
      (value) => finish({ value }),
      (error: unknown) => finish({ error: sentence(messageOf(error)) }),
    );
    return () => controller.abort();
  }, inputs);
  return { ...done, isPending: !done.inputs?.every((input, i) => input === inputs[i]) };
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · slidengine`;
  }, [title]);
}
