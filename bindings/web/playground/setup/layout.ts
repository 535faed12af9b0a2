/** Boards that are being drawn by hand. Whether one is a good puzzle is for the engine to say. */
import type { Board, Rules } from 'slidengine';

export const EMPTY = '.';
export const WALL = '#';
export const HERO = '*';
const BLOCK_LABELS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'.split('');

export interface Cell {
  x: number;
  y: number;
}

export interface Layout {
  start: Board;
  goal: Board;
  /** The ids of the kind's switches that are on. */
  switches: string[];
}

export interface Switch {
  id: string;
  title: string;
  rules: Rules;
}

/** What a drag between two cells does to a board. A tap is a drag to the same cell. */
export type Edit = (board: Board, from: Cell, to: Cell) => Board;

export function parse(rows: string): Board {
  return rows.split('/').map((row) => row.split(''));
}

export function widthOf(board: Board): number {
  return board[0]?.length ?? 0;
}

export function labelAt(board: Board, { x, y }: Cell): string {
  return board[y]?.[x] ?? EMPTY;
}

export function isSame(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

export function isBetween({ x, y }: Cell, from: Cell, to: Cell): boolean {
  return (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0;
}

export function isPiece(label: string): boolean {
  return label !== EMPTY && label !== WALL;
}

export function fill(width: number, height: number, label: (cell: Cell) => string): Board {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => label({ x, y })),
  );
}

export function mapCells(board: Board, change: (label: string, cell: Cell) => string): Board {
  return board.map((row, y) => row.map((label, x) => change(label, { x, y })));
}

export const swap: Edit = (board, from, to) =>
  mapCells(board, (label, cell) => {
    if (isSame(cell, from)) return labelAt(board, to);
    return isSame(cell, to) ? labelAt(board, from) : label;
  });

/** Fills the rectangle. A tap on a cell that has the label already empties it. */
export function paint(label: string): Edit {
  return (board, from, to) => {
    const ink = isSame(from, to) && labelAt(board, from) === label ? EMPTY : label;
    return mapCells(board, (old, cell) => (isBetween(cell, from, to) ? ink : old));
  };
}

/** As `paint`, but a drag that starts on a coin moves it. */
export function placeCoins(label: string): Edit {
  return (board, from, to) =>
    (isPiece(labelAt(board, from)) && !isSame(from, to) ? swap : paint(label))(board, from, to);
}

export const flipCoins: Edit = (board, from, to) =>
  mapCells(board, (old, cell) => (!isBetween(cell, from, to) ? old : old === 'x' ? 'o' : 'x'));

/** Draws a new block, or enlarges the one on which the drag starts. A tap on a block removes it. */
export const drawBlock: Edit = (board, from, to) => {
  const touched = labelAt(board, from);
  if (isPiece(touched) && isSame(from, to)) return without(board, touched);
  const used = new Set(board.flat());
  const label = isPiece(touched) ? touched : BLOCK_LABELS.find((label) => !used.has(label));
  return label === undefined ? board : paint(label)(board, from, to);
};

/** As `paint`, but a tap on a block makes that the hero, and the hero an ordinary block. */
export const drawHero: Edit = (board, from, to) => {
  const touched = labelAt(board, from);
  if (!isPiece(touched)) return paint(HERO)(without(board, HERO), from, to);
  if (!isSame(from, to)) return paint(HERO)(board, from, to);
  return mapCells(board, (label) => (label === touched ? HERO : label === HERO ? touched : label));
};

/** Puts a block of the start on the goal, as nearly at the cell as the edges allow. */
export function placeBlock(start: Board, label: string): Edit {
  const cells = cellsOf(start, label);
  const [first, last] = [cornerOf(cells, Math.min), cornerOf(cells, Math.max)];
  return (goal, _, to) => {
    const dx = Math.min(to.x - first.x, widthOf(goal) - 1 - last.x);
    const dy = Math.min(to.y - first.y, goal.length - 1 - last.y);
    return mapCells(without(goal, label), (old, { x, y }) =>
      labelAt(start, { x: x - dx, y: y - dy }) === label ? label : old,
    );
  };
}

/** The goal with the start's walls, and with its blocks in the shapes that they now have. */
export function matchBlocks(start: Board, goal: Board): Board {
  return piecesOf(goal).reduce(
    (board, label) => {
      const corner = cornerOf(cellsOf(goal, label), Math.min);
      return placeBlock(start, label)(board, corner, corner);
    },
    mapCells(start, (label) => (label === WALL ? WALL : EMPTY)),
  );
}

/** The goal if it has the start's coins, and otherwise those sorted: x, o and then the gap. */
export function matchRow(start: Board, goal: Board): Board {
  const sorted = (board: Board): string[] => board.flat().sort().reverse();
  return sorted(goal).join() === sorted(start).join() ? goal : [sorted(start)];
}

export function piecesOf(board: Board): string[] {
  return [...new Set(board.flat())].filter(isPiece).sort();
}

export function without(board: Board, gone: string): Board {
  return mapCells(board, (label) => (label === gone ? EMPTY : label));
}

function cellsOf(board: Board, wanted: string): Cell[] {
  return board.flatMap((row, y) => row.flatMap((label, x) => (label === wanted ? { x, y } : [])));
}

function cornerOf(cells: Cell[], pick: (...values: number[]) => number): Cell {
  return { x: pick(...cells.map(({ x }) => x)), y: pick(...cells.map(({ y }) => y)) };
}
