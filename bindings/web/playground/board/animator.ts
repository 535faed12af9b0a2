// Shows positions, and animates the moves between them.
import type { Keyframe, Point, Scene, Track } from '../../../../formats/pictures/player/scene.js';
import {
  applyTracks,
  BoardView,
  ease,
  reducedMotion,
} from '../../../../formats/pictures/player/view.js';

/** A move by hand is shown faster than one in a replay. */
const PACE = 1.6;

/** Part of a move, to be played from one time to another. */
export interface Motion {
  scene: Scene;
  /** By cell, before the move. */
  pieces: number[];
  tracks: Track[];
  /** Of the whole move, in a replay. */
  seconds: number;
  from: number;
  to: number;
}

/** By cell, after the scene's moves. */
export function piecesOf(scene: Scene): number[] {
  return scene.moves.reduce((pieces, move) => applyTracks(pieces, move.tracks), [...scene.start]);
}

/** The scene's last move, forward or back. */
export function lastMotion(scene: Scene, isUndone = false): Motion {
  const { tracks = [], seconds = 0 } = scene.moves[0] ?? {};
  const [from, to] = isUndone ? [1, 0] : [0, 1];
  return { scene, pieces: scene.start, tracks, seconds, from, to };
}

/** The same move, but its held pieces have been carried to within `miss` of their places. */
export function landing(motion: Motion, miss: Point): Motion {
  const tracks = motion.tracks.map((track) => {
    if (!track.held) return track;
    const [, x = 0, y = 0] = track.keyframes.at(-1) ?? [];
    const scale = track.to === undefined ? 0 : 1;
    const keyframes: Keyframe[] = [
      [0, x + miss[0], y + miss[1], scale, 0],
      [1, x, y, scale, 0],
    ];
    return { ...track, keyframes };
  });
  return { ...motion, tracks, seconds: Math.min(motion.seconds, 0.3) };
}

export class Animator {
  readonly view: BoardView;
  #frame: number | undefined;
  #drawRest: (() => void) | undefined;

  constructor(parent: HTMLElement, scene: Scene) {
    this.view = new BoardView(parent, scene);
  }

  /** Sets the position to show whenever nothing moves, with the held pieces of `tracks` marked. */
  restAt(scene: Scene, tracks: Track[], isUndone: boolean): void {
    this.#drawRest = () => {
      this.view.load(scene);
      this.view.drawStill(piecesOf(scene), tracks, isUndone);
    };
    if (this.#frame === undefined) this.#drawRest();
  }

  /** Until the next `restAt`, what was drawn last stays. */
  forgetRest(): void {
    this.#drawRest = undefined;
  }

  /** Ends any motion at once. */
  settle(): void {
    this.#stop();
    this.#drawRest?.();
  }

  /** Shows one moment of a move, as while it is dragged. */
  hold(scene: Scene, tracks: Track[], time: number): void {
    this.#stop();
    this.view.load(scene);
    this.view.drawMoving(piecesOf(scene), tracks, time);
  }

  /** It replaces any motion under way, so that the picture never lags behind the hand. */
  play({ scene, pieces, tracks, seconds, from, to }: Motion): void {
    const began = performance.now();
    const duration = reducedMotion.matches ? 0 : (1000 * seconds * Math.abs(to - from)) / PACE;
    const draw = () => {
      const share = duration > 0 ? Math.min(1, (performance.now() - began) / duration) : 1;
      this.#frame = share < 1 ? requestAnimationFrame(draw) : undefined;
      this.view.drawMoving(pieces, tracks, share < 1 ? from + (to - from) * ease(share) : to);
      if (share === 1) this.#drawRest?.();
    };
    this.#stop();
    this.view.load(scene);
    draw();
  }

  destroy(): void {
    this.#stop();
    this.view.destroy();
  }

  #stop(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
  }
}
