// The CPU time that the engine takes to give the board its next position.
// Run: node playground/board/tests/bench.js
import { load, scene } from 'slidengine';
import { example } from './support.js';

const RUNS = 15;
const square = (side, cell) =>
  Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => cell(x, y)));
const tiles = (side) => square(side, (x, y) => String((y * side + x + 1) % side ** 2 || '.'));
const comb = square(14, (x, y) => (y === 0 || (x % 2 === 0 && y % 2 === 1) ? 'o' : '.'));
const laps = Array.from({ length: 10_000 }, (_, i) => 'RDLU'[i % 4]);

const puzzles = {
  Klotski: example('klotski'),
  '29 coins': example('coins'),
  "Rubik's cube": example('cycles-cube'),
  '4x4 after 10,000 moves': { puzzle: 'fifteen', start: tiles(4), moves: laps },
  '50x50 tiles': { puzzle: 'fifteen', start: tiles(50) },
  '63 coins on a lattice': { puzzle: 'coin-lattice', start: comb, goal: comb },
  '501 coins in a row': { puzzle: 'coin-ends', start: `${'xo'.repeat(250)}x` },
};

for (const [name, given] of Object.entries(puzzles)) {
  const puzzle = await load(given);
  const times = [];
  let position;
  for (let run = 0; run < RUNS; run++) {
    const began = process.cpuUsage();
    position = await scene(puzzle, { picture: 'position' });
    const { user, system } = process.cpuUsage(began);
    times.push((user + system) / 1000);
  }
  const median = times.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
  const kB = JSON.stringify(position).length / 1000;
  console.log(
    `${name}: ${position.choices.length} moves, ${median.toFixed(1)} ms, ${kB.toFixed(0)} kB`,
  );
}
