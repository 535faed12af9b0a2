/** The kinds of board that can be set up by hand, and the tools that draw each. */
import type { Board, Rules } from 'slidengine';
import {
  drawBlock,
  drawHero,
  EMPTY,
  fill,
  HERO,
  isPiece,
  labelAt,
  matchBlocks,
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
  /** A board of another size. Without this, it is cut or padded. */
  reset?: (width: number, height: number) => Board;
  /** The goal after either board has changed. */
  mendGoal?: (start: Board, goal: Board) => Board;
}

const SWAP: Tool = {
  title: 'Swap',
  help: 'Drag a tile on to another, or tap both, to swap them.',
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

function coins(title: string, plugin: string, start: string, goal: string): Kind {
  const first = { start: parse(start), goal: parse(goal), switches: [] };
  return {
    title,
    plugin,
    look: 'coins',
    switches: [],
    first,
    limits: [41, 1],
    tools: () => COIN_TOOLS,
  };
}

function onTable(kind: Kind, limits: Kind['limits']): Kind {
  const switches = [
    { id: 'anywhere', title: 'The goal may stand anywhere', rules: { anywhere: true } },
    { id: 'slide', title: 'Coins slide, and cannot be lifted', rules: { motion: 'slide' } },
  ] as const;
  return { ...kind, limits, switches: [...switches] };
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
  row: coins('Coins to the ends', 'coin-ends', 'xoxoxox', 'xxxxooo'),
  gap: coins('Coins into a gap', 'coin-gap', '..xoxoxoxo', 'ooooxxxx..'),
  square: onTable(
    coins(
      'Coins on squares',
      'coin-lattice',
      'xx.../xxx../...../...../.....',
      '.xx../xxx../...../...../.....',
    ),
    [10, 10],
  ),
  triangular: {
    ...onTable(
      coins(
        'Packed coins',
        'coin-lattice',
        '........../...x.x..../..x.x.x.../........../..........',
        '........../...x.x..../....x.x.../.....x..../..........',
      ),
      [20, 10],
    ),
    rules: { lattice: 'triangular' },
    isSite: ({ x, y }) => (x + y) % 2 === 0,
  },
  loopover: tiles('Loopover', 'sixteen', 4, [BY_LINES]),
  twiddle: tiles('Twiddle', 'twiddle', 3),
} satisfies Record<string, Kind>;
