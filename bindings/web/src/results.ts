/** From the library's records to the results of the verbs. */
import { reword } from './errors.js';
import { puzzleOf } from './puzzles.js';
import type {
  Board,
  Census,
  Count,
  Grade,
  RawRecord,
  Result,
  Solution,
  Stats,
  Status,
  Verdict,
} from './types.js';

/** The keys of a record's `result`; see the manual's files.md. */
interface Keys {
  status: Status;
  reason?: string;
  length?: number;
  assumed?: string[];
  expect_met?: boolean;
  optimal?: boolean;
  lower_bound?: number;
  stats?: Stats;
  count?: number | string;
  solutions?: string[][];
  step?: number;
  board?: Board;
  grade?: {
    optimum?: number;
    lower_bound?: number;
    complete?: boolean;
    wasted?: { move: number; cost?: number; better?: string }[];
  };
  states?: number;
  histogram?: number[];
  farthest?: Board[];
}

function keysOf(record: RawRecord): Keys {
  return record.result as Keys;
}

/** Leaves out the keys whose value is undefined, so that a result prints and compares well. */
function defined<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}

function toResult<T>(record: RawRecord, own: T): Result & T {
  const { status, reason, length, assumed = [], expect_met: expectMet } = keysOf(record);
  return defined({
    status,
    reason: reason && reword(reason),
    length,
    ...own,
    moves: record.moves ?? [],
    assumed: assumed.map(reword),
    expectMet,
    puzzle: puzzleOf(record, 'moves'),
    record,
  });
}

export function toSolution(record: RawRecord): Solution {
  const { optimal = false, lower_bound: lowerBound, stats } = keysOf(record);
  return toResult(record, { optimal, lowerBound, stats: { nodes: 0, seconds: 0, ...stats } });
}

export function toCount(record: RawRecord): Count {
  const { count, solutions = [] } = keysOf(record);
  return { ...toSolution(record), ...(count !== undefined && { count: BigInt(count) }), solutions };
}

export function toVerdict(record: RawRecord): Verdict {
  const { step, board } = keysOf(record);
  return toResult(record, { step, board });
}

export function toGrade(record: RawRecord): Grade {
  const { step, board, grade = {} } = keysOf(record);
  const { optimum, lower_bound: lowerBound, complete = false } = grade;
  const wasted = (grade.wasted ?? []).map(({ move, cost, better }) =>
    defined({ step: move, cost, better }),
  );
  return toResult(record, { step, board, optimum, lowerBound, wasted, complete });
}

export function toCensus(record: RawRecord): Census {
  const { states = 0, histogram = [], farthest = [] } = keysOf(record);
  return toResult(record, { states, histogram, farthest });
}
