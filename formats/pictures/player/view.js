// Draws a scene's board at any moment of a move. The scene has all the geometry.
/** @import { Box, Keyframe, Point, Scene, Track } from './scene.js' */

/**
 * Something drawn on the board. One that keeps its key and its elements keeps its node.
 * @typedef {object} Sprite
 * @property {string | number} key
 * @property {string} svg
 * @property {Point} at
 * @property {number} [scale]
 * @property {number} [turn]
 * @property {string} [style] Its class.
 */

/**
 * A stretch of the board. Only a long row has several, one under another.
 * @typedef {{ element: SVGSVGElement, left: number, right: number, offset: Point }} Line
 */

const MOST_LINES = 16;

export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** @param {number} share From 0 to 1. */
export const ease = (share) => share * share * (3 - 2 * share);

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {Name} name
 * @param {Record<string, string | number>} attributes
 */
function svgElement(name, attributes = {}) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/**
 * Shows one box of the plane and clips the rest.
 * @param {Box} box
 * @param {Point} offset
 */
function viewport(box, [dx, dy] = [0, 0]) {
  const [x, y, width, height] = box;
  return svgElement('svg', { x: x + dx, y: y + dy, width, height, viewBox: box.join(' ') });
}

/**
 * How many cells go on a line: all, unless they would be under two thirds of `wanted` pixels wide.
 * @param {Scene} scene
 * @param {Box} bounds
 * @param {Point} room The width and the height that there are, in pixels.
 * @param {number} wanted
 */
function cellsInLine({ row, pitch }, bounds, [width, height], wanted) {
  const cells = Math.floor(bounds[2] / pitch);
  /** @param {number} lines */
  const size = (lines) =>
    Math.min(width / Math.ceil(cells / lines), (height * pitch) / (lines * bounds[3]));
  if (!row || width === 0 || size(1) >= (wanted * 2) / 3) return cells;
  let best = 1;
  for (let lines = 2; lines <= MOST_LINES && size(best) < wanted; lines++) {
    if (size(lines) > size(best)) best = lines;
  }
  return Math.ceil(cells / best);
}

/**
 * Fills `svg` with empty lines. Each is a view of the same plane, so a piece that slides off the
 * end of one comes in at the start of the next.
 * @param {SVGSVGElement} svg
 * @param {Box} bounds
 * @param {number} pitch
 * @param {number} cells In each line.
 * @returns {Line[]}
 */
function layOutLines(svg, [x, y, width, height], pitch, cells) {
  const count = Math.ceil(Math.floor(width / pitch) / cells);
  const length = cells * pitch;
  const rim = (width % pitch) / 2;
  const lines = Array.from({ length: count }, (_, line) => {
    const left = line === 0 ? x : x + rim + line * length;
    const right = line === count - 1 ? x + width : x + rim + (line + 1) * length;
    /** @type {Point} */
    const offset = [-line * length, line * (height + rim)];
    return { element: viewport([left, y, right - left, height], offset), left, right, offset };
  });
  const shown = length + 2 * rim;
  svg.setAttribute('viewBox', `${x} ${y} ${shown} ${count * (height + rim) - rim}`);
  svg.style.setProperty('--se-cells', String(shown / pitch));
  svg.replaceChildren(...lines.map((line) => line.element));
  return lines;
}

/**
 * Gives each line the elements that lie in it. A path may cross them all.
 * @param {Line[]} lines
 * @param {Element[]} elements
 */
function shareOut(lines, elements) {
  for (const element of elements) {
    const place = element.getAttribute('x') ?? element.getAttribute('cx');
    const x = parseFloat(place ?? element.getAttribute('transform')?.split('(')[1] ?? '');
    for (const { element: line, left, right } of lines) {
      if (Number.isNaN(x) || (x >= left && x < right)) line.append(element.cloneNode(true));
    }
  }
}

/**
 * Draws a scene's goal in an element, for the width that it has now.
 * @param {HTMLElement} element
 * @param {Scene} scene
 */
export function drawGoal(element, scene) {
  element.classList.add('se-picture');
  element.innerHTML = scene.goal;
  const svg = /** @type {SVGSVGElement} */ (element.firstElementChild);
  const content = [...svg.children];
  const bounds = /** @type {Box} */ (svg.getAttribute('viewBox')?.split(' ').map(Number));
  const cells = cellsInLine(scene, bounds, [element.clientWidth, Infinity], 24);
  shareOut(layOutLines(svg, bounds, scene.pitch, cells), content);
}

/**
 * @param {Track} track
 * @param {number} time From 0 to 1.
 */
export function poseAt({ keyframes }, time) {
  const next = keyframes.findIndex((keyframe, i) => i > 0 && keyframe[0] >= time);
  const [a, b] = /** @type {[Keyframe, Keyframe]} */ (keyframes.slice(next - 1, next + 1));
  const share = (time - a[0]) / (b[0] - a[0]);
  /** @param {1 | 2 | 3 | 4} i */
  const mix = (i) => a[i] + (b[i] - a[i]) * share;
  return { at: /** @type {Point} */ ([mix(1), mix(2)]), scale: mix(3), turn: mix(4) };
}

/**
 * Makes a move on the pieces of a position, by cell, or takes it back.
 * @param {number[]} pieces
 * @param {Track[]} tracks
 */
export function applyTracks(pieces, tracks, isUndone = false) {
  for (const track of tracks) {
    const cell = isUndone ? track.to : track.from;
    if (cell !== undefined) pieces[cell] = 0;
  }
  for (const track of tracks) {
    const cell = isUndone ? track.from : track.to;
    if (cell !== undefined) pieces[cell] = isUndone ? track.piece : (track.becomes ?? track.piece);
  }
  return pieces;
}

/** The sprites at one depth of one line. It touches only the nodes that change. */
class Layer {
  element = svgElement('g');
  /** @type {Map<Sprite['key'], { node: SVGGElement, svg: string, state: string }>} */
  #shown = new Map();

  /** @param {Sprite[]} sprites */
  draw(sprites) {
    const old = this.#shown;
    this.#shown = new Map();
    for (const { key, svg, at, scale = 1, turn = 0, style = '' } of sprites) {
      let entry = old.get(key);
      if (entry?.svg === svg) {
        old.delete(key);
      } else {
        entry = { node: this.element.appendChild(svgElement('g')), svg, state: '' };
        entry.node.innerHTML = svg;
      }
      const transform = `translate(${at.join(' ')})scale(${scale})`;
      if (entry.state !== transform + turn + style) {
        entry.state = transform + turn + style;
        entry.node.setAttribute('transform', transform);
        entry.node.setAttribute('class', turn === 0 ? style : `${style} se-turning`);
        if (turn !== 0) entry.node.style.setProperty('--se-turn', `${turn * 90}deg`);
      }
      this.#shown.set(key, entry);
    }
    for (const { node } of old.values()) node.remove();
  }
}

const DEPTHS = /** @type {const} */ (['origins', 'standing', 'moving', 'marks', 'overlay']);

export class BoardView {
  /** It is as wide as its parent allows. */
  element = svgElement('svg', { class: 'se-view se-picture', role: 'img', 'aria-label': 'Board' });
  #scene;
  #parent;
  #resizing = new ResizeObserver(() => requestAnimationFrame(() => this.#layOut()));
  #cellsInLine = 0;
  /** @type {(Line & { layers: Layer[] })[]} */
  #lines = [];
  /** @type {Partial<Record<(typeof DEPTHS)[number], Sprite[]>>} */
  #sprites = {};
  /** @type {Track[] | undefined} Those whose pieces have been taken from the standing ones. */
  #tracks;

  /**
   * @param {HTMLElement} parent
   * @param {Scene} scene
   */
  constructor(parent, scene) {
    this.#parent = parent;
    this.#scene = scene;
    parent.append(this.element);
    this.#layOut();
    this.#resizing.observe(parent);
  }

  destroy() {
    this.#resizing.disconnect();
    this.element.remove();
  }

  /**
   * Changes the scene. Draw a position next.
   * @param {Scene} scene
   */
  load(scene) {
    if (scene === this.#scene) return;
    if (scene.floor !== this.#scene.floor) this.#cellsInLine = 0;
    this.#scene = scene;
    this.#tracks = undefined;
    this.#layOut();
  }

  /**
   * Draws a position. The held pieces of the move that led to it are marked, and so, faintly, are
   * the places that they left.
   * @param {number[]} pieces By cell.
   * @param {Track[]} tracks
   */
  drawStill(pieces, tracks = [], isUndone = false) {
    /** @param {'from' | 'to'} end */
    const marks = (end) =>
      tracks.flatMap(({ held, piece, [end]: cell }) =>
        held && cell !== undefined ? [this.markOf(piece, cell, 'se-mark')] : [],
      );
    const origins = marks(isUndone ? 'to' : 'from');
    this.#tracks = undefined;
    this.#drawStanding(pieces);
    this.#draw('moving', []);
    this.#draw('marks', marks(isUndone ? 'from' : 'to'));
    this.#draw(
      'origins',
      origins.map((mark) => ({ ...mark, style: 'se-origin' })),
    );
  }

  /**
   * Draws a moment of a move.
   * @param {number[]} pieces By cell, before the move.
   * @param {Track[]} tracks
   * @param {number} time From 0 to 1.
   */
  drawMoving(pieces, tracks, time) {
    if (tracks !== this.#tracks) {
      const taken = new Set(tracks.map((track) => track.from));
      this.#tracks = tracks;
      this.#drawStanding(pieces.map((piece, cell) => (taken.has(cell) ? 0 : piece)));
      this.#draw('origins', []);
    }
    /** @type {Sprite[]} */
    const moving = [];
    /** @type {Sprite[]} */
    const marks = [];
    for (const [key, track] of tracks.entries()) {
      const { svg = '', mark = '' } = this.#scene.pieces[track.piece] ?? {};
      const pose = poseAt(track, time);
      pose.scale *= this.#scene.piece_scale;
      moving.push({ key, svg, ...pose, style: 'se-piece' });
      if (track.held) marks.push({ key, svg: mark, ...pose, style: 'se-mark' });
    }
    this.#draw('moving', moving);
    this.#draw('marks', marks);
  }

  /**
   * Draws the caller's own sprites over the pieces.
   * @param {Sprite[]} sprites
   */
  drawOverlay(sprites) {
    this.#draw('overlay', sprites);
  }

  /**
   * The outline of a piece, if it began in a cell.
   * @param {number} piece
   * @param {number} cell
   * @param {string} style
   * @returns {Sprite}
   */
  markOf(piece, cell, style) {
    const { pieces, cells, piece_scale: scale } = this.#scene;
    const svg = pieces[piece]?.mark ?? '';
    return { key: `${style} ${cell}`, svg, at: cells[cell] ?? [0, 0], scale, style };
  }

  /**
   * The point of the scene under a pointer.
   * @param {{ clientX: number, clientY: number }} pointer
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const matrix = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    const line = this.#lines.findLast(({ offset }) => y >= this.#scene.bounds[1] + offset[1]);
    const [dx, dy] = line?.offset ?? [0, 0];
    return [x - dx, y - dy];
  }

  #layOut() {
    const scene = this.#scene;
    const height = parseFloat(getComputedStyle(this.element).maxHeight) || Infinity;
    const cells = cellsInLine(scene, scene.bounds, [this.#parent.clientWidth, height], 42);
    if (cells === this.#cellsInLine) return;
    this.#cellsInLine = cells;
    const lines = layOutLines(this.element, scene.bounds, scene.pitch, cells);
    const floor = svgElement('g');
    floor.innerHTML = scene.floor;
    shareOut(lines, [...floor.children]);
    this.#lines = lines.map((line) => {
      const layers = DEPTHS.map(() => new Layer());
      line.element.appendChild(viewport(scene.window)).append(...layers.map((it) => it.element));
      return { ...line, layers };
    });
    for (const depth of DEPTHS) this.#draw(depth, this.#sprites[depth] ?? []);
  }

  /** @param {number[]} pieces */
  #drawStanding(pieces) {
    const { pieces: looks, cells, piece_scale: scale } = this.#scene;
    this.#draw(
      'standing',
      cells.flatMap((at, key) => {
        const svg = looks[pieces[key] ?? 0]?.svg;
        return svg === undefined ? [] : [{ key, svg, at, scale, style: 'se-piece' }];
      }),
    );
  }

  /**
   * @param {(typeof DEPTHS)[number]} depth
   * @param {Sprite[]} sprites
   */
  #draw(depth, sprites) {
    this.#sprites[depth] = sprites;
    const reach = this.#lines.length > 1 ? this.#scene.pitch / 2 : Infinity;
    for (const { left, right, layers } of this.#lines) {
      const shown = sprites.filter(({ at }) => at[0] > left - reach && at[0] < right + reach);
      layers[DEPTHS.indexOf(depth)]?.draw(shown);
    }
  }
}
