// Turns taps, drags and keys into legal moves of one position after another.
import type { Choice, Keyframe, Point, Track } from '../../../../formats/pictures/player/scene.js';
import { piecesOf, type Animator } from './animator.js';
import {
  aim,
  areCarried,
  ARROWS,
  cellAt,
  cellToward,
  distance,
  endOf,
  follow,
  gripsAt,
  isExtended,
  minus,
  norm,
  offersOf,
  openCells,
  plus,
  pointOf,
  times,
  type Grip,
  type Position,
} from './grips.js';
import { labelAt } from './move-list.js';
import { cursorAt, hintOf, selectionOf, targets, targetsOf } from './overlay.js';

/** In cells: a press that strays no farther is a tap, and a drag must go this far to count. */
const SLOP = 0.25;

/** A move, and how far the hand has already taken it. */
export interface Gesture {
  choice: Choice;
  time?: number;
  /** From where carried pieces belong to where they were dropped. */
  miss?: Point;
}

export interface Listener {
  make(gesture: Gesture): void;
  say(text: string): void;
}

interface Drag {
  /** In the gripped piece, where the hand would be if that had not moved. */
  origin: Point;
  /** A point in its cell. It differs from `origin` once the piece has wrapped round a torus. */
  pressed: Point;
  /** Worked out at the first motion in each position. */
  grips?: Grip[];
  hasStrayed: boolean;
  hasMoved: boolean;
}

export class Hand {
  #scene: Position;
  readonly #animator: Animator;
  readonly #listener: Listener;
  /** The piece that was tapped, and its sets of moves that are still to be offered. */
  #selection: { cell: number; offers: Grip[][] } | undefined;
  #drag: Drag | undefined;
  /** A point, since cells are renumbered when a board grows. */
  #cursor: Point | undefined;
  #hint: Choice | undefined;

  constructor(scene: Position, animator: Animator, listener: Listener) {
    this.#scene = scene;
    this.#animator = animator;
    this.#listener = listener;
  }

  /** A drag goes on only into the position that it has led to. */
  show(scene: Position, isOwnMove: boolean): void {
    this.#scene = scene;
    this.#selection = this.#hint = undefined;
    if (!isOwnMove) this.#drag = undefined;
    if (this.#cursor && cellAt(scene, this.#cursor) === undefined) this.#cursor = undefined;
    this.#drawOverlay();
  }

  hint(choice: Choice | undefined): void {
    this.#hint = choice;
    this.#selection = undefined;
    this.#drawOverlay();
  }

  // ---- Pointers ----

  press(point: Point): void {
    this.#cursor = undefined;
    this.#drag = { origin: point, pressed: point, hasStrayed: false, hasMoved: false };
  }

  /** True if the hand has gone past the end of a move and made it. Call again in the next position. */
  drag(point: Point): boolean {
    const [scene, drag] = [this.#scene, this.#drag];
    if (!drag) return false;
    const offset = minus(point, drag.origin);
    drag.hasStrayed ||= norm(offset) > SLOP * scene.pitch;
    if (!drag.hasStrayed && norm(offset) < (SLOP / 2) * scene.pitch) return false;
    const grips = (drag.grips ??= this.#gripsFor(drag.pressed));
    if (areCarried(grips)) {
      this.#carry(grips, offset);
      return false;
    }
    const progress = follow(scene, grips, offset);
    if (!progress) return false;
    const { grip, time, way } = progress;
    const isPast = time > 0.999 && distance(offset, endOf(way)) > SLOP * scene.pitch;
    if (isPast && norm(endOf(way)) > 0 && !isExtended(scene, grips, progress)) {
      const step = minus(pointOf(scene, grip.to), pointOf(scene, grip.from));
      const [origin, pressed] = [plus(drag.origin, endOf(way)), plus(drag.pressed, step)];
      this.#drag = { origin, pressed, hasStrayed: true, hasMoved: true };
      this.#make({ choice: grip.choice, time: 1 });
      return true;
    }
    this.#animator.hold(scene, grip.choice.tracks ?? [], time);
    this.#animator.view.drawOverlay([]);
    return false;
  }

  release(point: Point): void {
    const [scene, drag] = [this.#scene, this.#drag];
    if (!drag) return;
    const offset = minus(point, drag.origin);
    const grips = drag.grips ?? [];
    const aimed = aim(scene, grips, offset, drag.hasMoved ? 0.5 : SLOP);
    this.#drag = undefined;
    if (!drag.hasStrayed) {
      if (drag.grips) this.#animator.settle();
      this.#tap(drag.pressed);
    } else if (aimed) {
      const miss = minus(offset, endOf(aimed.way));
      const isOver = norm(miss) < 1.5 * scene.pitch;
      this.#make({ choice: aimed.grip.choice, time: aimed.time, miss: isOver ? miss : undefined });
    } else if (grips.length > 0 || drag.hasMoved || !this.#swipe(offset)) {
      this.cancel();
    }
  }

  /** Puts down whatever is in hand. */
  cancel(): void {
    this.#drag = this.#selection = undefined;
    this.#animator.settle();
    this.#drawOverlay();
  }

  /** A carried piece keeps the neighbour that it was selected with. */
  #gripsFor(point: Point): Grip[] {
    const cell = cellAt(this.#scene, point);
    const grips = cell === undefined ? [] : gripsAt(this.#scene, cell, point);
    if (!areCarried(grips)) return grips;
    const selected = this.#selection?.offers[0]?.[0]?.choice;
    const offers = offersOf(grips);
    return offers.find((offer) => offer.some((it) => it.choice === selected)) ?? offers[0] ?? [];
  }

  #carry(grips: Grip[], offset: Point): void {
    const scene = this.#scene;
    const pieces = piecesOf(scene);
    const tracks = (grips[0]?.choice.handles ?? []).map(([from]): Track => {
      const at = plus(pointOf(scene, from), offset);
      const keyframes = [0, 1].map((time): Keyframe => [time, ...at, 1, 0]);
      return { piece: pieces[from] ?? 0, from, held: true, keyframes };
    });
    this.#animator.hold(scene, tracks, 0);
    this.#animator.view.drawOverlay(targets(scene, grips, aim(scene, grips, offset, SLOP)?.grip));
  }

  /** Where no piece was gripped, a swipe is an arrow key. */
  #swipe([x, y]: Point): boolean {
    const across = x < 0 ? 'ArrowLeft' : 'ArrowRight';
    const down = y < 0 ? 'ArrowUp' : 'ArrowDown';
    return this.#makeByKey(Math.abs(x) > Math.abs(y) ? across : down);
  }

  #tap(point: Point): void {
    const [scene, selection] = [this.#scene, this.#selection];
    const cell = cellAt(scene, point);
    if (cell === undefined) {
      this.cancel();
      return;
    }
    if (cell === selection?.cell) {
      this.#select(cell, selection.offers.slice(1));
      return;
    }
    const offered = selection?.offers[0] ?? [];
    const grips = gripsAt(scene, cell, point);
    const grip =
      offered.find(({ to }) => to === cell) ??
      offered.find((it) => targetsOf(it).includes(cell)) ??
      (grips.length === 1 ? grips[0] : undefined);
    const clicked = grips.length === 0 ? scene.choices.find((it) => it.click === cell) : undefined;
    const choice = grip?.choice ?? clicked;
    if (grip && this.#cursor) this.#cursor = pointOf(scene, grip.to);
    if (choice) this.#make({ choice });
    else this.#select(cell, grips.length > 0 ? offersOf(grips) : []);
  }

  #select(cell: number, offers: Grip[][]): void {
    const [offer, next] = offers;
    this.#selection = offer && { cell, offers };
    this.#drawOverlay();
    const ways =
      offer?.length === 1 ? 'Choose its place' : `Choose one of ${offer?.length ?? 0} places`;
    const more = next ? ', or pick it again for its other moves' : '';
    this.#listener.say(offer ? ways + more : this.#describe(cell));
  }

  // ---- Keys ----

  key(key: string, isShifted: boolean): void {
    const [scene, cursor] = [this.#scene, this.#cursor];
    const direction = ARROWS[key];
    const steers = !cursor && scene.choices.some((choice) => ARROWS[choice.key ?? '']);
    if (key === 'Escape') {
      if (!this.#selection) this.#cursor = undefined;
      this.cancel();
    } else if (direction ? steers : key !== 'Enter' && key !== ' ') {
      this.#makeByKey(key);
    } else if (!cursor) {
      const first = (this.#hint ?? scene.choices[0])?.handles[0]?.[0];
      this.#moveCursor(this.#selection?.cell ?? first ?? openCells(scene)[0]);
    } else if (!direction) {
      this.#tap(cursor);
    } else if (isShifted) {
      this.#push(cursor, direction);
    } else {
      const { cell, offers: [offer] = [] } = this.#selection ?? {};
      const cells = offer ? [cell ?? 0, ...offer.map(({ to }) => to)] : openCells(scene);
      this.#moveCursor(cellToward(scene, cells, cursor, direction));
    }
  }

  #makeByKey(key: string): boolean {
    const choice = this.#scene.choices.find((it) => it.key === key);
    if (choice) this.#make({ choice });
    return choice !== undefined;
  }

  #push(cursor: Point, direction: Point): void {
    const offset = times(direction, this.#scene.pitch);
    const grip = aim(this.#scene, this.#gripsFor(cursor), offset, 0.4)?.grip;
    if (!grip) return;
    this.#cursor = pointOf(this.#scene, grip.to);
    this.#make({ choice: grip.choice });
  }

  #moveCursor(cell: number | undefined): void {
    if (cell === undefined) return;
    this.#cursor = pointOf(this.#scene, cell);
    this.#drawOverlay();
    const grip = this.#selection?.offers[0]?.find(({ to }) => to === cell);
    this.#listener.say(grip ? `Enter: ${grip.choice.name}` : this.#describe(cell));
  }

  // ---- Both ----

  #describe(cell: number): string {
    const scene = this.#scene;
    const { length } = gripsAt(scene, cell, pointOf(scene, cell));
    const moves = scene.board[cell] ? `, ${length || 'no'} move${length === 1 ? '' : 's'}` : '';
    return `${labelAt(scene, cell)} at ${scene.places[cell] ?? ''}${moves}`;
  }

  #make(gesture: Gesture): void {
    this.#selection = this.#hint = undefined;
    this.#drawOverlay();
    this.#listener.make(gesture);
  }

  #drawOverlay(): void {
    const [scene, { view }] = [this.#scene, this.#animator];
    const offer = this.#selection?.offers[0];
    view.element.classList.toggle('se-busy', Boolean(offer ?? this.#hint));
    view.drawOverlay([
      ...(offer ? selectionOf(view, scene, offer) : []),
      ...(this.#hint && !offer ? hintOf(view, scene, this.#hint) : []),
      ...(this.#cursor ? [cursorAt(scene, this.#cursor)] : []),
    ]);
  }
}
