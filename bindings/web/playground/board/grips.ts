// Matching what a hand does to a position's legal moves. Only the scene knows rules and geometry.
import type { Choice, Point, Scene } from '../../../../formats/pictures/player/scene.js';

/** The scene of the picture `position`. */
export type Position = Scene & Required<Pick<Scene, 'board' | 'places' | 'choices'>>;

/** A legal move, as taken by the piece in one cell. */
export interface Grip {
  choice: Choice;
  from: number;
  to: number;
}

/** A moment of a move, and how far its gripped piece has then gone. */
export interface Waypoint {
  time: number;
  offset: Point;
}

export const ARROWS: Partial<Record<string, Point>> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const times = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor];
export const norm = (a: Point): number => Math.hypot(...a);
export const distance = (a: Point, b: Point): number => norm(minus(a, b));
const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];

/** The item that costs least, if any costs less than Infinity. Near ties go to the earlier. */
function cheapest<T>(items: Iterable<T>, cost: (item: T) => number, tie = 0): T | undefined {
  let best: T | undefined;
  let least = Infinity;
  for (const item of items) {
    const price = cost(item);
    if (price < least - tie) [best, least] = [item, price];
  }
  return best;
}

export const pointOf = (scene: Scene, cell: number): Point => scene.cells[cell] ?? [0, 0];

export const heldCells = (choice: Choice): number[] => choice.handles.map(([from]) => from);

export const openCells = (scene: Position): number[] =>
  scene.places.flatMap((place, cell) => (place === null ? [] : [cell]));

export function cellAt(scene: Position, point: Point): number | undefined {
  return cheapest(openCells(scene), (cell) => {
    const [x, y] = minus(point, pointOf(scene, cell));
    return Math.max(Math.abs(x), Math.abs(y)) < 0.7 * scene.pitch ? Math.hypot(x, y) : Infinity;
  });
}

/** The nearest of the cells that lie in a direction from a point. */
export function cellToward(scene: Scene, cells: number[], from: Point, [x, y]: Point) {
  return cheapest(cells, (cell) => {
    const offset = minus(pointOf(scene, cell), from);
    const ahead = dot(offset, [x, y]);
    return ahead > 1 ? ahead + 2 * Math.abs(dot(offset, [y, x])) : Infinity;
  });
}

/** The moves of the piece in a cell. Those whose pieces are centred nearest `point` come first. */
export function gripsAt(scene: Position, cell: number, point: Point): Grip[] {
  const remoteness = ({ choice: { handles } }: Grip) => {
    const sum = handles.map(([from]) => pointOf(scene, from)).reduce(plus);
    return distance(times(sum, 1 / handles.length), point);
  };
  return scene.choices
    .flatMap((choice) =>
      choice.handles.filter(([from]) => from === cell).map(([from, to]) => ({ choice, from, to })),
    )
    .sort((a, b) => remoteness(a) - remoteness(b));
}

/** Whether the piece goes wherever the hand does, rather than along its moves' tracks. */
export const areCarried = (grips: Grip[]): boolean => grips.some(({ choice }) => !choice.tracks);

/**
 * The sets of moves that can be offered at once. There are several if the piece is carried with one
 * neighbour or another, or if two of its moves take it to one place.
 */
export function offersOf(grips: Grip[]): Grip[][] {
  if (!areCarried(grips) && new Set(grips.map(({ to }) => to)).size === grips.length)
    return [grips];
  const offers = new Map<string, Grip[]>();
  for (const grip of grips) {
    const pieces = heldCells(grip.choice).join();
    offers.set(pieces, [...(offers.get(pieces) ?? []), grip]);
  }
  return [...offers.values()];
}

/** The way of the gripped piece. One that is carried, or shrinks away, counts as going straight. */
export function wayOf(scene: Position, { choice, from, to }: Grip): Waypoint[] {
  const held = choice.tracks?.filter((track) => track.held && track.from !== undefined) ?? [];
  // A block has one track, from its first cell.
  const keyframes = (held.find((track) => track.from === from) ?? held[0])?.keyframes ?? [];
  const [, left = 0, top = 0] = keyframes[0] ?? [];
  const way = keyframes.map(([time, x, y]) => ({ time, offset: minus([x, y], [left, top]) }));
  if (way.some(({ offset }) => norm(offset) > 0)) return way;
  return [
    { time: 0, offset: [0, 0] },
    { time: 1, offset: minus(pointOf(scene, to), pointOf(scene, from)) },
  ];
}

export const endOf = (way: Waypoint[]): Point => way.at(-1)?.offset ?? [0, 0];

/** The point of a way that is nearest to `offset`. */
function nearestOn(way: Waypoint[], offset: Point): Waypoint {
  const points = way.slice(1).map((end, i) => {
    const start = way[i] ?? end;
    const leg = minus(end.offset, start.offset);
    const along = dot(minus(offset, start.offset), leg) / (dot(leg, leg) || 1);
    const share = Math.min(1, Math.max(0, along));
    return {
      time: start.time + share * (end.time - start.time),
      offset: plus(start.offset, times(leg, share)),
    };
  });
  return cheapest(points, (point) => distance(point.offset, offset)) ?? { time: 0, offset: [0, 0] };
}

/** A moment of a move. */
export interface Progress extends Waypoint {
  grip: Grip;
  way: Waypoint[];
}

function progressOf(scene: Position, grip: Grip, offset: Point): Progress {
  const way = wayOf(scene, grip);
  return { grip, way, ...nearestOn(way, offset) };
}

/** The moment of one of the moves at which the piece is nearest to a hand that is at `offset`. */
export function follow(scene: Position, grips: Grip[], offset: Point): Progress | undefined {
  const each = grips.map((grip) => progressOf(scene, grip, offset));
  return cheapest(each, (progress) => distance(progress.offset, offset), scene.pitch / 30);
}

const passes = (scene: Position, way: Waypoint[], offset: Point): boolean =>
  distance(nearestOn(way, offset).offset, offset) < scene.pitch / 10;

/** Whether another of the moves goes on from where this one ends. */
export function isExtended(scene: Position, grips: Grip[], { way }: Progress): boolean {
  return grips.some((grip) => {
    const other = wayOf(scene, grip);
    return distance(endOf(other), endOf(way)) > 1 && passes(scene, other, endOf(way));
  });
}

/**
 * The move that is meant by letting go at `offset`, if the piece has gone at least `least` of a
 * cell. A carried piece takes the place under it, or else the nearest that it was heading for.
 */
export function aim(scene: Position, grips: Grip[], offset: Point, least: number) {
  if (areCarried(grips)) {
    const each = grips.map((grip) => progressOf(scene, grip, offset));
    return cheapest(each, ({ way }) => {
      const end = endOf(way);
      const miss = distance(end, offset);
      const isOver = miss < Math.min(0.75 * scene.pitch, norm(offset));
      const isHeading = dot(end, offset) > 0.85 * norm(end) * norm(offset);
      return isOver || (isHeading && norm(offset) >= 2 * least * scene.pitch) ? miss : Infinity;
    });
  }
  const followed = follow(scene, grips, offset);
  if (!followed || norm(followed.offset) < least * scene.pitch) return undefined;
  const stops = [followed.grip, ...grips]
    .map((grip) => progressOf(scene, grip, followed.offset))
    .filter(({ way }) => passes(scene, followed.way, endOf(way)));
  return cheapest(stops, ({ way }) => distance(endOf(way), followed.offset), 1);
}
