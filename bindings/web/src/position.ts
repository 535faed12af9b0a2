import { collect } from './call.js';
import { Engine } from './engine.js';
import { SlidengineError, reword } from './errors.js';
import { load } from './files.js';
import { toWords } from './inputs.js';
import { puzzleOf } from './puzzles.js';
import { compile } from './runtime.js';
import { type State, Stepper } from './stepper.js';
import type { Board, Controls, Moves, Options, Puzzle, PuzzleLike, RawRecord } from './types.js';

export interface DistanceOptions extends Controls {
  /** In seconds. By default there is no limit. */
  time?: number;
}

/** The record of se_position_prepare() and se_position_search(). */
interface Answer {
  status: string;
  reason?: string;
  distance?: number;
  move?: string;
}

function checked(answer: Answer = { status: 'error', reason: 'out of memory' }): Answer {
  if (answer.reason === undefined) return answer;
  throw new SlidengineError(
    reword(answer.reason),
    {},
    answer.status === 'error' ? 'input' : 'limit',
  );
}

/** Steps are made by an engine on the caller's thread. */
let local: Stepper | undefined;

/** An immutable position of a puzzle. It can stand for the puzzle that starts there. */
export class Position {
  readonly #stepper: Stepper;
  readonly #state: State;
  #key: string | undefined;

  /** A puzzle's start. The moves of a log are not made; `apply` them. */
  static async from(source: PuzzleLike, options: Options = {}): Promise<Position> {
    const { puzzle, start, goal, rules } = await load(source, options);
    if (!local) {
      const engine = await Engine.start(await compile());
      local ??= new Stepper(engine);
    }
    return new Position(local, local.start(JSON.stringify({ puzzle, start, goal, rules })));
  }

  private constructor(stepper: Stepper, state: State) {
    if (!(stepper instanceof Stepper)) throw new TypeError('use await Position.from(puzzle)');
    this.#stepper = stepper;
    this.#state = state;
  }

  /** The moves that can be made, always in the same order. */
  legalMoves(): string[] {
    const words = this.#stepper.text(this.#state, 'moves');
    return words ? words.split(' ') : [];
  }

  /** The position after a move, or after several. It throws if one cannot be made. */
  apply(moves: Moves): Position {
    return new Position(this.#stepper, this.#stepper.apply(this.#state, toWords(moves)));
  }

  /** Each legal move, with the position that it leads to. */
  successors(): [move: string, position: Position][] {
    return this.legalMoves().map((move) => [move, this.apply(move)]);
  }

  isGoal(): boolean {
    return this.#stepper.isGoal(this.#state);
  }

  /**
   * A whole number that is never more than the distance, or Infinity. The default is the plugin's
   * own. The first use of one such as "pdb" builds its tables, on this thread.
   */
  heuristic(name?: string): number {
    const value = this.#stepper.estimate(this.#state, name);
    if (value !== undefined) return value;
    let answer: Answer | undefined;
    this.#stepper.prepare(this.#state, name ?? '', (kind, json) => {
      if (kind === 'record') answer = JSON.parse(json) as Answer;
      return true;
    });
    checked(answer);
    return this.heuristic(name);
  }

  /**
   * The fewest moves to the goal, or Infinity if it is out of reach. A worker searches, and
   * remembers what it finds. It rejects if a limit comes first.
   */
  async distance(options: DistanceOptions = {}): Promise<number> {
    return (await this.#search(options)).distance ?? Infinity;
  }

  /** A move that begins a shortest solution, if there is one. See `distance`. */
  async hint(options: DistanceOptions = {}): Promise<string | undefined> {
    return (await this.#search(options)).move;
  }

  /** For Sets and Maps: two positions of a puzzle have one key if they have one board. */
  get key(): string {
    return (this.#key ??= this.#stepper.text(this.#state, 'board'));
  }

  get board(): Board {
    return this.key.split('/').map((row) => row.split(' '));
  }

  /** The puzzle that starts here. If coins can leave the drawing, it may number cells anew. */
  get puzzle(): Puzzle {
    return puzzleOf(JSON.parse(this.#stepper.text(this.#state, 'puzzle')) as RawRecord);
  }

  toString(): string {
    return this.key;
  }

  async #search(options: DistanceOptions): Promise<Answer> {
    const { time } = options;
    if (time !== undefined && !(time > 0)) {
      throw new SlidengineError(`the time cannot be ${time}; give a number of seconds above 0`);
    }
    const task = { type: 'distance', state: this.#state, seconds: time ?? 0 } as const;
    const { records } = await collect(task, 'search', options);
    return checked(records[0] as Answer | undefined);
  }
}
