/** The gallery. Each entry is a file of examples/, which `examples-plugin.ts` reads and draws. */

export interface Classic {
  /** The file's name, and the end of the address `#classic/ID`. */
  id: string;
  /** In place of the file's own name. */
  title?: string;
  help: string;
}

export const SECTIONS: { title: string; classics: Classic[] }[] = [
  {
    title: 'Start here',
    classics: [
      {
        id: 'coins',
        help: 'Send two neighbouring coins to either end of the row, until every x is before every o.',
      },
      {
        id: 'fifteen',
        title: 'The fifteen puzzle',
        help: 'Slide tiles into the gap until they are in order, with the gap first.',
      },
    ],
  },
  {
    title: 'Sliding tiles and blocks',
    classics: [
      { id: 'klotski', help: 'Slide the blocks until the big square is at the bottom middle.' },
      { id: 'rush-hour', help: 'Cars slide only along their length. Drive A to the right edge.' },
      { id: 'pennant', help: 'Work the big square out through the gate, and into the far corner.' },
      {
        id: 'eight',
        title: 'The hardest 3×3',
        help: 'Slide the tiles into order. No 3×3 board takes more moves.',
      },
      {
        id: 'prize',
        title: 'The 14–15 puzzle',
        help: 'Slide 14 and 15 back into order. A prize was offered in 1880.',
      },
      { id: 'rate-your-mind', help: 'Slide the letters until the last word is PAL.' },
      { id: 'tile-graph-siding', help: 'Slide two pairs past each other on a single track.' },
      {
        id: 'tile-graph-theta',
        help: 'Slide the tiles along the lines until they are in order.',
      },
    ],
  },
  {
    title: 'Coins',
    classics: [
      {
        id: 'lattice-pyramid',
        help: 'Turn it upside down. Each coin must slide to where it touches two others.',
      },
      {
        id: 'lattice-ring',
        help: 'Make a ring. Each coin must slide to where it touches two others.',
      },
      { id: 'lattice-font', help: 'Turn J into Z. Lift a coin to where it touches two others.' },
      { id: 'coin-gap-tait', help: 'Lift two neighbours into the gap, until the kinds are apart.' },
    ],
  },
  {
    title: 'Shifting and turning',
    classics: [
      {
        id: 'sixteen-swap',
        title: 'Loopover',
        help: 'Shift whole rows and columns, which wrap round, to swap 14 and 15.',
      },
      {
        id: 'twiddle-reversed',
        title: 'Twiddle',
        help: 'Turn blocks of four tiles until all are in order.',
      },
      {
        id: 'cycles-topspin',
        help: 'Move the counters round, and flip four at a time, into order.',
      },
      { id: 'cycles-cube', help: 'Turn the faces of the unfolded cube until each has one letter.' },
    ],
  },
  {
    title: 'Jumping and pushing',
    classics: [
      { id: 'rewrite-pegs', help: 'Jump over a peg to take it. Leave just one, in the middle.' },
      { id: 'rewrite-crates', help: 'Walk about, and push the three crates into a column.' },
      {
        id: 'rewrite-knights',
        help: 'Move as knights do, until white and black have changed places.',
      },
      {
        id: 'rewrite-toads',
        help: 'Step or leap, but never go back, until the sides have crossed.',
      },
    ],
  },
];

/** Files that the gallery does not show, but new puzzles are dealt from. */
export const CARDS = ['rush-hour-card', 'rush-hour-card-5x5'];
