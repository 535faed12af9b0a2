/** The kinds of board that can be set up by hand, and the tools that draw each. */
import type { Board, Rules } from 'slidengine';
import {
  drawBlock,
  drawHero,
  EMPTY,
  fill,
  flipCoins,
  HERO,
  isPiece,
  labelAt,
  matchBlocks,
  matchRow,
  paint,
  parse,
  piecesOf,
  placeBlock,
  placeCoins,
  swap,
  WALL,
  without,
  type Cell,
  type Edit,
  type Layout,
  type Switch,
} from './layout';

export type Side = 'start' | 'goal';

export interface Tool {
  title: string;
  help: string;
  edit: Edit;
  /** Whether a drag carries a piece, in place of covering a rectangle. */
  carries?: (label: string) => boolean;
  /** Whether a tap only chooses the first of two cells. */
  needsTwoCells?: boolean;
}

export interface Kind {
  title: string;
  plugin: string;
  look: 'tiles' | 'blocks' | 'coins';
  rules?: Rules;
  switches: Switch[];
  first: Layout;
  /** The greatest width and height. */
  limits: readonly [number, number];
  /** Which cells can hold a piece, if not all. */
  isSite?: (cell: Cell) => boolean;
  tools: (side: Side, layout: Layout) => Tool[];
  /** The start at another size. Without this, a board is cut or padded. */
  reset?: (width: number, height: number) => Board;
  /** The goal after either board has changed. */
  mendGoal?: (start: Board, goal: Board) => Board;
}

const SWAP: Tool = {
  title: 'Swap',
  help: 'Drag a piece on to another, or tap both, to swap them.',
  edit: swap,
  carries: () => true,
  needsTwoCells: true,
};

const ERASE: Tool = { title: 'Erase', help: 'Tap or drag to clear cells.', edit: paint(EMPTY) };

const BLOCK_TOOLS: Tool[] = [
  {
    title: 'Block',
    help: 'Drag to draw a block, or from a block to enlarge it. Tap a block to remove it.',
    edit: drawBlock,
  },
  {
    title: 'Hero ★',
    help: 'Draw the block that must get out, or tap one to choose it.',
    edit: drawHero,
  },
  { title: 'Wall', help: 'Tap or drag to build walls.', edit: paint(WALL) },
  ERASE,
];

const COIN_TOOLS = ['x', 'o'].map((label): Tool => ({
  title: `Coin ${label}`,
  help: 'Tap to put a coin down or take it away. Drag a coin to move it.',
  edit: placeCoins(label),
  carries: isPiece,
}));

const FLIP: Tool = {
  title: 'Change',
  help: 'Tap a coin to change its kind, or drag over several.',
  edit: flipCoins,
};

function goalTools(start: Board): Tool[] {
  const place = piecesOf(start).map((label): Tool => ({
    title: label === HERO ? 'Hero ★' : label,
    help: 'Tap where its top left corner must end. Blocks that are left out may end anywhere.',
    edit: placeBlock(start, label),
    carries: () => true,
  }));
  const remove: Edit = (goal, _, to) => without(goal, labelAt(goal, to));
  return [...place, { title: 'Erase', help: 'Tap a block to let it end anywhere.', edit: remove }];
}

function tiles(title: string, plugin: string, side: number, switches: Switch[] = []): Kind {
  const reset = (width: number, height: number): Board =>
    fill(width, height, ({ x, y }) => {
      const number = y * width + x + 1;
      return plugin === 'fifteen' && number === width * height ? EMPTY : String(number);
    });
  const first = { start: reset(side, side), goal: reset(side, side), switches: [] };
  return {
    title,
    plugin,
    look: 'tiles',
    switches,
    first,
    limits: [8, 8],
    tools: () => [SWAP],
    reset,
  };
}

/** Alternating coins after `gap` empty cells, to be sorted. */
function row(title: string, plugin: string, length: number, gap: number): Kind {
  const reset = (width: number): Board =>
    fill(width, 1, ({ x }) => (x < gap ? EMPTY : (x - gap) % 2 === 0 ? 'x' : 'o'));
  const startTools = gap > 0 ? COIN_TOOLS : [FLIP];
  return {
    title,
    plugin,
    look: 'coins',
    switches: [],
    first: { start: reset(length), goal: matchRow(reset(length), []), switches: [] },
    limits: [41, 1],
    tools: (side) => (side === 'start' ? startTools : [SWAP]),
    reset,
    mendGoal: matchRow,
  };
}

function onTable(title: string, start: string, goal: string, limits: Kind['limits']): Kind {
  return {
    title,
    plugin: 'coin-lattice',
    look: 'coins',
    switches: [
      { id: 'anywhere', title: 'The goal may stand anywhere', rules: { anywhere: true } },
      { id: 'slide', title: 'Coins slide, and cannot be lifted', rules: { motion: 'slide' } },
    ],
    first: { start: parse(start), goal: parse(goal), switches: [] },
    limits,
    tools: () => COIN_TOOLS,
  };
}

const BY_LINES = {
  id: 'lines',
  title: 'Moving a line of tiles any distance is one move',
  rules: { metric: 'line' },
};

export const KINDS = {
  tiles: tiles('Sliding tiles', 'fifteen', 4, [BY_LINES]),
  blocks: {
    title: 'Blocks',
    plugin: 'blocks',
    look: 'blocks',
    switches: [
      {
        id: 'rails',
        title: 'Blocks slide only along their length, as cars do',
        rules: { rails: true, metric: 'line' },
      },
    ],
    first: {
      start: parse('.**./.**./.aa./..../....'),
      goal: parse('..../..../..../.**./.**.'),
      switches: [],
    },
    limits: [10, 10],
    tools: (side, { start }) => (side === 'start' ? BLOCK_TOOLS : goalTools(start)),
    mendGoal: matchBlocks,
  },
  row: row('Coins to the ends', 'coin-ends', 7, 0),
  gap: row('Coins into a gap', 'coin-gap', 10, 2),
  square: onTable(
    'Coins on squares',
    'xx.../xxx../...../...../.....',
    '.xx../xxx../...../...../.....',
    [10, 10],
  ),
  triangular: {
    ...onTable(
      'Packed coins',
      '........../...x.x..../..x.x.x.../........../..........',
      '........../...x.x..../....x.x.../.....x..../..........',
      [20, 10],
    ),
    rules: { lattice: 'triangular' },
    isSite: ({ x, y }) => (x + y) % 2 === 0,
  },
  loopover: tiles('Loopover', 'sixteen', 4, [BY_LINES]),
  twiddle: tiles('Twiddle', 'twiddle', 3),
} satisfies Record<string, Kind>;
