/** Running a task in a worker, with its replies as an iterator; and the library's JSON call. */
import { SlidengineError, camelCase } from './errors.js';
import { encode } from './inputs.js';
import type { Job } from './pool.js';
import type { Task } from './protocol.js';
import { type Lane, poolFor } from './runtime.js';
import type { Controls, Note, Progress, RawRecord, Request, Response } from './types.js';

export type Reply = { record: RawRecord } | { note: Note } | { code: number };

const QUICK_COMMANDS = ['validate', 'convert', 'render', 'plugins'];
const SEARCHING_OPTIONS = ['solve', 'grade', 'against', 'graded', 'sort', 'length'];

export function laneOf({ command, options }: Request): Lane {
  const searches = SEARCHING_OPTIONS.some((name) => options?.[name]);
  return QUICK_COMMANDS.includes(command) && !searches ? 'quick' : 'search';
}

/** JSON.parse would round the counts, which may have hundreds of digits. */
function parseRecord(json: string): RawRecord {
  const record = JSON.parse(json) as RawRecord;
  const long = /("(?:count|order|positions)":)(\d{16,})/g;
  if (!record.result || json.search(long) < 0) return record;
  const exact = json.replace(long, (all, key: string, digits: string) =>
    Number.isSafeInteger(Number(digits)) ? all : `${key}"${digits}"`,
  );
  return { ...record, result: (JSON.parse(exact) as RawRecord).result };
}

function parseProgress(json: string): Progress {
  const entries = Object.entries(JSON.parse(json) as object);
  return Object.fromEntries(entries.map(([key, value]) => [camelCase(key), value])) as Progress;
}

/** Yields records and notes, and last the exit code. Leaving the loop early abandons the task. */
export async function* run(task: Task, lane: Lane, controls: Controls): AsyncGenerator<Reply> {
  const { signal, stop, onProgress } = controls;
  signal?.throwIfAborted();
  const pool = poolFor(lane);
  const inbox: (() => Reply | undefined)[] = [];
  let wake: () => void = () => undefined;

  // Callbacks run in the loop below, where an exception from them reaches the caller.
  const job: Job = {
    task,
    onReply(kind, json) {
      inbox.push(() => {
        if (kind === 'record') return { record: parseRecord(json) };
        if (kind === 'note') return { note: JSON.parse(json) as Note };
        onProgress?.(parseProgress(json));
        return undefined;
      });
      wake();
    },
    onEnd(outcome) {
      inbox.push(() => {
        if (outcome instanceof SlidengineError) throw outcome;
        return { code: outcome };
      });
      wake();
    },
  };
  const onStop = () => pool.stop(job);
  const onAbort = () => {
    onStop();
    wake();
  };

  stop?.addEventListener('abort', onStop);
  signal?.addEventListener('abort', onAbort);
  try {
    pool.submit(job);
    if (stop?.aborted) onStop();
    for (;;) {
      signal?.throwIfAborted();
      if (inbox.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      for (const open of inbox.splice(0)) {
        signal?.throwIfAborted();
        const reply = open();
        if (reply) yield reply;
        if (reply && 'code' in reply) return;
      }
    }
  } finally {
    stop?.removeEventListener('abort', onStop);
    signal?.removeEventListener('abort', onAbort);
    onStop();
  }
}

export async function collect(task: Task, lane: Lane, controls: Controls): Promise<Response> {
  const response: Response = { code: 0, records: [], notes: [] };
  for await (const reply of run(task, lane, controls)) {
    if ('record' in reply) {
      response.records.push(reply.record);
    } else if ('note' in reply) {
      response.notes.push(reply.note);
      controls.onNote?.(reply.note);
    } else {
      response.code = reply.code;
    }
  }
  return response;
}

/** The library's JSON call, as it is. Bad input does not reject: it gives records and notes. */
export async function call(request: Request, controls: Controls = {}): Promise<Response> {
  return collect({ type: 'call', request: encode(request) }, laneOf(request), controls);
}
