/** Running a command for the verbs, which throw for bad input and give only sound records. */
import { laneOf, run } from './call.js';
import { type Place, SlidengineError, reword, stoppedEarly } from './errors.js';
import { encode, toOptions } from './inputs.js';
import type { Options, RawRecord, Request } from './types.js';

/** Options, with those that a verb sets itself. */
export type Flags = Options & Record<string, unknown>;

export interface Outcome {
  record: RawRecord;
  /** What was reported on the way to the record. */
  error?: SlidengineError;
}

const EXIT_ERROR = 2;

/** A place in the request would mean nothing to the caller, who never sees it. */
function errorAt(message: string, place: Place = {}): SlidengineError {
  return new SlidengineError(reword(message), place.file === '<request>' ? {} : place);
}

/** Throws an error that is the whole call's, and yields one that is a puzzle's. */
export async function* outcomes(
  command: Request['command'],
  options: Options,
  puzzles?: unknown[],
  words?: string[],
): AsyncGenerator<Outcome> {
  const request = { command, options: toOptions(options), arguments: words, puzzles };
  let error: SlidengineError | undefined;
  let hasRecords = false;
  for await (const reply of run(
    { type: 'call', request: encode(request) },
    laneOf(request),
    options,
  )) {
    if ('note' in reply && reply.note.kind === 'error') {
      error ??= errorAt(reply.note.message, reply.note);
    } else if ('note' in reply) {
      options.onNote?.({ ...reply.note, message: reword(reply.note.message) });
    } else if ('record' in reply) {
      const { result, source } = reply.record;
      if (result?.status === 'error') {
        error ??= errorAt(result.reason ?? '', source);
        if (!source || source.file === '<request>') throw error;
      }
      yield { record: reply.record, error };
      error = undefined;
      hasRecords = true;
    } else if (error) {
      throw error;
    } else if (reply.code === EXIT_ERROR && !hasRecords) {
      throw new SlidengineError('out of memory'); // There was none even for a reply.
    }
  }
}

export function failureOf({ record, error }: Outcome): SlidengineError | undefined {
  return record.result?.status === 'error' ? error : undefined;
}

export function checked(outcome: Outcome): RawRecord {
  const failure = failureOf(outcome);
  if (failure) throw failure;
  return outcome.record;
}

/** The outcome of a call on one puzzle. `mend` says what to do with several. */
export async function only(all: AsyncIterable<Outcome>, mend: string): Promise<Outcome> {
  let first: Outcome | undefined;
  for await (const outcome of all) {
    if (first) throw new SlidengineError(`this holds several puzzles; ${mend}`);
    checked(outcome);
    first = outcome;
  }
  if (!first) throw stoppedEarly();
  return first;
}
