/** What can be dealt. The lengths are those that the engine finds within seconds. */
import type { GenerateOptions } from 'slidengine';
import { example } from '../gallery/classics';

export interface Size {
  title: string;
  options: GenerateOptions;
  /** The fewest moves of an easy, a medium and a hard puzzle. */
  lengths: readonly [number, number, number];
}

export interface Kind {
  title: string;
  /** The classic whose picture stands for it. */
  classic: string;
  plugin: string;
  help: string;
  /** Whether a puzzle can be drawn at random, with no length. */
  canShuffle: boolean;
  sizes: readonly [Size, ...Size[]];
}

function square(side: number, ...lengths: Size['lengths']): Size {
  return { title: `${side}×${side}`, options: { size: [side, side] }, lengths };
}

function row(coins: number, ...lengths: Size['lengths']): Size {
  return { title: `${coins} in a row`, options: { size: [coins, 1] }, lengths };
}

function layout(title: string, card: string, ...lengths: Size['lengths']): Size {
  return { title, options: { like: example(card), newLayouts: true, sparePieces: true }, lengths };
}

export const KINDS = {
  tiles: {
    title: 'Sliding tiles',
    classic: 'eight',
    plugin: 'fifteen',
    help: 'Slide tiles into the gap until they are in order.',
    canShuffle: true,
    sizes: [
      square(3, 8, 16, 26),
      square(4, 12, 24, 38),
      square(5, 14, 26, 36),
      square(6, 14, 22, 30),
    ],
  },
  cars: {
    title: 'Rush Hour',
    classic: 'rush-hour',
    plugin: 'blocks',
    help: 'Cars slide only along their length. Drive A to the right edge.',
    canShuffle: false,
    sizes: [
      layout('6×6', 'rush-hour-card', 6, 14, 22),
      layout('5×5', 'rush-hour-card-5x5', 5, 9, 14),
    ],
  },
  klotski: {
    title: 'Klotski',
    classic: 'klotski',
    plugin: 'blocks',
    help: 'Slide the blocks until the big square is at the bottom middle.',
    canShuffle: false,
    sizes: [{ title: '4×5', options: { like: example('klotski') }, lengths: [12, 35, 80] }],
  },
  coins: {
    title: 'Coins',
    classic: 'coin-gap-tait',
    plugin: 'coin-ends',
    help: 'Send two neighbouring coins to either end of the row, until it looks like the goal.',
    canShuffle: true,
    sizes: [row(9, 2, 4, 5), row(13, 3, 5, 7), row(17, 4, 7, 10)],
  },
  loopover: {
    title: 'Loopover',
    classic: 'sixteen-swap',
    plugin: 'sixteen',
    help: 'Shift whole rows and columns, which wrap round, until the tiles are in order.',
    canShuffle: true,
    sizes: [square(3, 3, 5, 7), square(4, 3, 6, 9), square(5, 3, 6, 9)],
  },
  twiddle: {
    title: 'Twiddle',
    classic: 'twiddle-reversed',
    plugin: 'twiddle',
    help: 'Turn blocks of four tiles until all are in order.',
    canShuffle: true,
    sizes: [square(3, 3, 6, 9), square(4, 3, 7, 10)],
  },
} as const satisfies Record<string, Kind>;
