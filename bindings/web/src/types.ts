/** What the functions take and give. All results are plain data. */

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Rows of labels. An empty cell is "." and a wall is "#". */
export type Board = string[][];

type Cell = string | number;

/** A board as text, as rows, or as a flat list of numbered tiles. */
export type BoardLike = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];

export type Moves = string | readonly Cell[];
export type Rules = Record<string, Json>;

/** A checked puzzle, or a log if it has moves. Its keys are those of a puzzle file. */
export interface Puzzle {
  slidengine: number;
  /** The plugin's name, such as "fifteen" or "blocks". */
  puzzle: string;
  name?: string;
  start: Board;
  goal: Board;
  rules: Rules;
  solve?: Record<string, Json>;
  /** `generate` proves the length that it gives. */
  expect?: { length?: number; status?: 'solved' | 'unsolvable' };
  meta?: Json;
  moves?: string[];
}

/** A puzzle as one writes it, with the keys of a puzzle file. */
export interface Draft extends Partial<Omit<Puzzle, 'start' | 'goal' | 'moves'>> {
  puzzle: string;
  start?: BoardLike;
  goal?: BoardLike;
  size?: string;
  scramble?: Moves;
  moves?: Moves;
}

/** All that can stand for a puzzle. A string is a text in any format, and never a file's name. */
export type PuzzleLike = BoardLike | Draft | Result | { readonly puzzle: Puzzle };

/** "unknown" means that a limit came first; "unsolvable" is proved. */
export type Status =
  'solved' | 'valid' | 'explored' | 'unsolvable' | 'illegal' | 'incomplete' | 'unknown';

/** A record of the program's `--format json`. In `result`, an integer past 2^53 is a string. */
export interface RawRecord extends Partial<Puzzle> {
  result?: { status: Status | 'error'; reason?: string; [key: string]: Json | undefined };
  source?: { file: string; line?: number; column?: number };
  text?: string;
  [key: string]: unknown;
}

/** What became of one puzzle. It can stand for its puzzle and moves, as in `render(solution)`. */
export interface Result {
  status: Status;
  /** Why it is not solved, valid or explored. */
  reason?: string;
  /** The puzzle, without any moves. */
  puzzle: Puzzle;
  /** In the plugin's notation. */
  moves: string[];
  /** In the puzzle's metric, if the status is solved or incomplete. */
  length?: number;
  /** The readings of the input that you may not have meant. */
  assumed: string[];
  /** Whether the puzzle's `expect` holds, if that could be judged. */
  expectMet?: boolean;
  /** All of it, as the program gives it. */
  record: RawRecord;
}

/** What a search cost. The last three need the option `heuristic` or `weight`. */
export interface Stats {
  strategy?: string;
  nodes: number;
  seconds: number;
  estimate?: number;
  expanded?: number;
  generated?: number;
}

/** Solved, unsolvable or unknown. */
export interface Solution extends Result {
  /** Whether the moves are proved to be the fewest. */
  optimal: boolean;
  /** No solution is shorter. */
  lowerBound?: number;
  stats: Stats;
}

export interface Count extends Solution {
  /** How many shortest solutions there are, unless a limit came first. */
  count?: bigint;
  /** Those that the option `list` asked for. */
  solutions: string[][];
}

/** Valid or unsolvable; for moves, solved, incomplete or illegal. */
export interface Verdict extends Result {
  /** The number of the illegal move, from 1. */
  step?: number;
  /** The position in which that move was tried. */
  board?: Board;
}

/** A move that did not bring the goal nearer. */
export interface Waste {
  /** Its number, from 1. */
  step: number;
  /** The moves that it adds to the best solution. Absent if it leaves none. */
  cost?: number;
  /** A move that would have wasted nothing. */
  better?: string;
}

export interface Grade extends Verdict {
  /** The length of a shortest solution, if one was found and proved. */
  optimum?: number;
  /** If not, no solution is shorter than this. */
  lowerBound?: number;
  wasted: Waste[];
  /** Whether the grading ended before any limit. If not, `wasted` may lack some. */
  complete: boolean;
}

/** Explored, or unknown with the distances that were finished. */
export interface Census extends Result {
  states: number;
  /** The number of positions at each distance from 0. */
  histogram: number[];
  /** Up to twenty of the farthest positions. */
  farthest: Board[];
}

/** How a call is getting on. What is not known yet is absent. */
export interface Progress {
  seconds: number;
  secondsLeft?: number;
  /** The length of the best solution so far. */
  best?: number;
  /** No solution is shorter. */
  lowerBound?: number;
  /** The distance that a census has reached. */
  distance?: number;
  nodes?: number;
  /** The number in the batch, from 1, of the puzzle that is being searched. */
  puzzle?: number;
  /** A long task in hand, such as building a table, and how much of it is done, from 0 to 1. */
  task?: string;
  share?: number;
}

/** What the program writes on standard error. "assumed" says how the input was read. */
export interface Note {
  kind: 'error' | 'warning' | 'note' | 'assumed';
  message: string;
  file?: string;
  line?: number;
  column?: number;
}

/** How to follow and end a call. An exception from a callback aborts it. */
export interface Controls {
  /** Abandons the call, which rejects at once with the signal's reason. */
  signal?: AbortSignal;
  /** Ends the call as a time limit would, so that it gives the best result so far. */
  stop?: AbortSignal;
  /** Called up to 20 times a second. */
  onProgress?: (progress: Progress) => void;
  onNote?: (note: Note) => void;
}

/** The program's flags, in camel case. */
export interface Options extends Controls {
  /** A name such as "blank-first", or a board, in place of the puzzle's own. */
  goal?: BoardLike;
  /** Rules over the puzzle's own, such as `{ metric: 'line' }`. */
  rules?: Rules;
  /** In seconds, or as in "5m". */
  time?: number | string;
  /** In bytes, or as in "256M". */
  memory?: number | string;
  /** The format, such as "korf", if the content should not decide. */
  from?: string;
  /** The plugin, for a text that names none. */
  puzzle?: string;
  /** As in "4x3", or the width and the height. */
  size?: string | readonly [number, number];
  blank?: Cell;
  legend?: string;
  /** Whether a letter such as U says where the tile goes, or the blank. */
  moves?: 'tile' | 'blank';
  scramble?: boolean;
}

export interface SolveOptions extends Options {
  /**
   * "auto" gives the best that it finds in 10 s, "optimal" takes as long as the proof needs, and
   * "fast" gives a short solution at once. There are others.
   */
  strategy?: string;
  /** Run plain A* or IDA* with this one, such as "manhattan", and count its nodes. */
  heuristic?: string;
  weight?: number;
  /** Keep the puzzle's moves, and solve from where they end. */
  continue?: boolean;
  /** Shorten the puzzle's moves. */
  shorten?: boolean;
}

export interface CountOptions extends Options {
  /** Also give up to this many shortest solutions. */
  list?: number;
}

export interface ValidateOptions extends Options {
  /** Also search, to judge the puzzle's `expect`. */
  solve?: boolean;
  strategy?: string;
  /** Which puzzle of a collection, from 1. */
  pick?: number;
}

export interface ExploreOptions extends Options {
  /** Count by distance to the goal, so that the farthest are the hardest starts. */
  hardest?: boolean;
  depth?: number;
}

/** A number, or the least and the most, as in `[20, 30]` or "20..30". */
export type Range = number | string | readonly [number, number];

export interface GenerateOptions extends Options {
  /** A puzzle whose pieces, rules and goal the new ones are to have. */
  like?: PuzzleLike;
  /** The optimum. */
  length?: Range;
  /** The same seed gives the same puzzles, on any machine and in the program. */
  seed?: number | bigint;
  hardest?: boolean;
  newLayouts?: boolean;
  sparePieces?: boolean;
  graded?: boolean;
}

export interface DumpOptions extends Options {
  /** The format; by default "yaml". */
  to?: string;
  /** Relabel the puzzle so that this named goal is its goal. */
  restate?: string;
  count?: number;
  seed?: number | bigint;
  length?: Range;
  walls?: Range;
  graded?: boolean;
  sort?: boolean;
}

export interface RenderOptions extends Options {
  /** "svg", the default, or "html" for a page that plays the moves. */
  picture?: 'svg' | 'html';
  /** Draw a solution, in place of the puzzle's own moves. */
  solve?: boolean;
  strategy?: string;
  /** Draw every position. */
  steps?: boolean;
  /** Draw only the board. */
  bare?: boolean;
  pixels?: number | string;
  pick?: number;
}

/** A request of the library's JSON call. */
export interface Request {
  command: 'run' | 'validate' | 'convert' | 'explore' | 'generate' | 'render' | 'plugins';
  options?: Record<string, unknown>;
  arguments?: readonly string[];
  puzzles?: readonly unknown[];
}

export interface Response {
  /** The program's exit code: 0 yes, 1 no, 2 an error, 3 a limit came first. */
  code: number;
  records: RawRecord[];
  notes: Note[];
}

export interface SceneOptions extends Omit<RenderOptions, 'picture' | 'steps' | 'bare' | 'pixels'> {
  /**
   * "scene", the default, has the start and every move. "position" has the position after the
   * moves, the last of them, and the legal ones.
   */
  picture?: 'scene' | 'position';
}

export interface PluginSummary {
  /** The name, as a puzzle's key `puzzle` gives it. */
  plugin: string;
  summary: string;
}

export interface Named {
  name: string;
  help?: string;
}

export interface Rule extends Named {
  type: string;
  default?: Json;
  choices?: string[];
  minimum?: number;
  maximum?: number;
}

export interface PluginDescription extends PluginSummary {
  /** How its moves are written. */
  notation: string;
  goals: string[];
  rules: Rule[];
  strategies: Named[];
  heuristics: Named[];
  /** A small puzzle, in YAML. */
  example?: string;
}
