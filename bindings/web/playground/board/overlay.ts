// What is drawn over the pieces: the cursor, the pieces in hand, their targets and a hint.
import type { Choice, Point, Track } from '../../../../formats/pictures/player/scene.js';
import { poseAt, type BoardView, type Sprite } from '../../../../formats/pictures/player/view.js';
import { piecesOf } from './animator.js';
import {
  areCarried,
  distance,
  heldCells,
  minus,
  pointOf,
  type Grip,
  type Position,
} from './grips.js';

/** A light line under the coloured one keeps it visible on any piece. */
const outlined = (shape: string) => `<${shape} class="se-halo"/><${shape} class="se-line"/>`;

function ring(scene: Position, cell: number, style: string): Sprite {
  const svg = outlined(`circle r="${0.36 * scene.pitch}"`);
  return { key: `${style} ${cell}`, svg, at: pointOf(scene, cell), style };
}

export function cursorAt({ pitch }: Position, at: Point): Sprite {
  const [half, side] = [0.46 * pitch, 0.92 * pitch];
  const box = `rect x="${-half}" y="${-half}" width="${side}" height="${side}" rx="${half / 3}"`;
  return { key: 'cursor', svg: outlined(box), at, style: 'se-cursor' };
}

function heldPieces(view: BoardView, scene: Position, cells: number[]): Sprite[] {
  const pieces = piecesOf(scene);
  return cells.map((cell) => view.markOf(pieces[cell] ?? 0, cell, 'se-held'));
}

/** The cells that make a move when they are tapped. Any place of a carried pair will do. */
export function targetsOf(grip: Grip): number[] {
  const { handles } = grip.choice;
  return areCarried([grip]) && handles.length <= 3 ? handles.map(([, to]) => to) : [grip.to];
}

export function targets(scene: Position, grips: Grip[], aimed?: Grip): Sprite[] {
  const cells = new Set(grips.flatMap(targetsOf));
  const near = aimed ? targetsOf(aimed) : [];
  return [...cells].map((cell) => ring(scene, cell, near.includes(cell) ? 'se-aimed' : 'se-goes'));
}

/** The pieces that all the moves take, and where they may go. */
export function selectionOf(view: BoardView, scene: Position, grips: Grip[]): Sprite[] {
  const common = grips
    .map(({ choice }) => heldCells(choice))
    .reduce((a, b) => a.filter((cell) => b.includes(cell)));
  return [...heldPieces(view, scene, common), ...targets(scene, grips)];
}

/** It follows the track, but keeps clear of the labels at its two ends. */
function arrow({ pitch }: Position, track: Track, key: number): Sprite[] {
  const [at, end] = [poseAt(track, 0).at, poseAt(track, 1).at];
  const points = Array.from({ length: 200 }, (_, i) => poseAt(track, i / 199).at)
    .filter((point) => Math.min(distance(point, at), distance(point, end)) > 0.27 * pitch)
    .map((point) => minus(point, at));
  const [neck, tip] = points.slice(-2);
  if (!neck || !tip) return [];
  const angle = Math.atan2(tip[1] - neck[1], tip[0] - neck[0]);
  const barb = (turn: number) =>
    minus(tip, [0.18 * pitch * Math.cos(angle + turn), 0.18 * pitch * Math.sin(angle + turn)]);
  const path = `M${points.join(' ')}M${[barb(0.7), tip, barb(-0.7)].join(' ')}`;
  return [{ key: `arrow ${key}`, svg: outlined(`path d="${path}"`), at, style: 'se-hint' }];
}

/** Arrows where its pieces have a way, and otherwise rings where they go. */
export function hintOf(view: BoardView, scene: Position, choice: Choice): Sprite[] {
  const leaving = choice.tracks?.filter((track) => track.held && track.from !== undefined) ?? [];
  const arrows = leaving.flatMap((track, key) => arrow(scene, track, key));
  const rings = choice.handles.map(([, to]) => ring(scene, to, 'se-hint'));
  return [...heldPieces(view, scene, heldCells(choice)), ...(arrows.length > 0 ? arrows : rings)];
}
