// The module's and the playground's speed in Chromium: npm run bench -- [PART...]
// The parts are download, first and search; by default all.
// It needs `./bootstrap` and `./bootstrap web build`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium, serve } from '../tests/support/browser.js';
import { moduleSite } from '../tests/support/page.js';
import { ROOT, programRecords, runProgram } from '../tests/support/program.js';

const example = (name) => readFileSync(join(ROOT, 'examples', `${name}.yaml`), 'utf8');
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const report = (what, figure) => console.log(`${what.padEnd(48)} ${figure}`);

function randomBoards(size, count) {
  const words = ['generate', 'fifteen', '--size', size, '--count', `${count}`, '--seed', '1'];
  return runProgram([...words, '--to', 'json'])
    .trim()
    .split('\n');
}

/** A new context has no cached files and no compiled code. */
async function inNewContext(browser, use) {
  const context = await browser.newContext();
  try {
    const page = await context.newPage();
    await page.waitForTimeout(1000); // A visitor's browser has finished starting.
    return await use(page);
  } finally {
    await context.close();
  }
}

/** Opens the fifteen puzzle in the playground, and then solves it. */
async function download(browser) {
  const server = await serve(join(ROOT, 'bindings/web/playground/dist'), { gzip: true });
  await inNewContext(browser, async (page) => {
    await page.addInitScript(() => {
      globalThis.longestTask = 0;
      new PerformanceObserver((list) => {
        const durations = list.getEntries().map(({ duration }) => duration);
        globalThis.longestTask = Math.max(globalThis.longestTask, ...durations);
      }).observe({ type: 'longtask' });
    });
    await page.goto(server.url);
    await page
      .getByRole('link', { name: /fifteen puzzle/i })
      .first()
      .click();
    await page.locator('.se-frame svg').first().waitFor();
    const files = new Map(server.sent.map(({ path, bytes }) => [path, bytes]));
    report('gzipped before the first board', `${(sum([...files.values()]) / 1000).toFixed(0)} kB`);
    await page
      .getByRole('button', { name: /^solve/i })
      .first()
      .click();
    await page
      .getByText(/proved/i)
      .first()
      .waitFor();
    const longest = await page.evaluate(() => globalThis.longestTask);
    report('longest task, to the end of a solve', longest ? `${longest} ms` : 'under 50 ms');
  });
  server.close();
}

/** From the start of navigation to the proved answer, on a page that imports the module. */
async function first(browser) {
  const script = `<script type="module">
    import { solve } from './dist/index.js';
    const { optimal } = await solve(decodeURIComponent(location.hash.slice(1)), { time: 20 });
    console.log(optimal ? performance.now() : Infinity);
  </script>`;
  const server = await serve(moduleSite(script), { gzip: true });
  const visit = (puzzle) =>
    inNewContext(browser, async (page) => {
      const printed = page.waitForEvent('console');
      await page.goto(`${server.url}#${encodeURIComponent(puzzle)}`);
      return Number((await printed).text());
    });
  await visit('1 2/0 3'); // The server compresses each file once.
  for (const [name, puzzles] of [
    ['the hardest 3x3', Array(11).fill('8 6 7/2 5 4/3 0 1')],
    ['Klotski', Array(11).fill(example('klotski'))],
    ['a random 4x4', randomBoards('4x4', 11)],
  ]) {
    const times = [];
    for (const puzzle of puzzles) times.push(await visit(puzzle));
    const [middle, most] = [median(times), Math.max(...times)].map(Math.round);
    report(`first visit, ${name}`, `median ${middle} ms, slowest ${most} ms of ${times.length}`);
  }
  server.close();
}

/** The first passes build the tables, and give Chromium's optimising compiler its time. */
const WARM_PASSES = 3;
const TIMED_PASSES = 3;

/** The fastest of the timed passes, from the `stats` of all the puzzles of all passes. */
function fastestPass(stats, puzzlesInPass) {
  const passes = Array.from({ length: TIMED_PASSES }, (_, i) => {
    const pass = stats.slice((WARM_PASSES + i) * puzzlesInPass).slice(0, puzzlesInPass);
    return { seconds: sum(pass.map((it) => it.seconds)), nodes: sum(pass.map((it) => it.nodes)) };
  });
  return passes.reduce((best, pass) => (pass.seconds < best.seconds ? pass : best));
}

function nativeStats({ command, options, puzzles }) {
  const flags = Object.entries(options).flatMap(([flag, value]) => [`--${flag}`, `${value}`]);
  const records = programRecords([command, '-', ...flags], puzzles.join('\n'));
  return records.map(({ result }) => result.stats);
}

/** It runs in the page. */
async function webStats(request) {
  const { records } = await (await import('./dist/index.js')).call(request);
  return records.map(({ result }) => result.stats);
}

/** Both sides get one thread and the same memory, so equal nodes show that the tables are too. */
async function race(browser, workloads) {
  const server = await serve(moduleSite());
  for (const [name, command, texts, flags] of workloads) {
    const puzzles = Array(WARM_PASSES + TIMED_PASSES).fill(texts.join('\n'));
    const request = { command, options: { time: 60, memory: '64M', ...flags }, puzzles };
    const native = fastestPass(nativeStats(request), texts.length);
    const web = await inNewContext(browser, async (page) => {
      await page.goto(server.url);
      return fastestPass(await page.evaluate(webStats, request), texts.length);
    });
    const [here, there] = [web, native].map(
      (it) => `${it.seconds.toFixed(2)} s, ${it.nodes} nodes`,
    );
    report(name, `${(web.seconds / native.seconds).toFixed(1)} times: ${here}; native ${there}`);
  }
  server.close();
}

function search(browser) {
  const asJson = (name) => runProgram(['convert', '-', '--to', 'json'], example(name)).trim();
  const { puzzle, rules, goal } = JSON.parse(asJson('cycles-cube'));
  const cube = JSON.stringify({ puzzle, rules, goal, scramble: "R U F' L D2 B R' U L F D B2" });
  return race(browser, [
    ['4x4, IDA* with pattern databases', 'run', randomBoards('4x4', 40), { strategy: 'optimal' }],
    [
      '4x4, the largest tables',
      'run',
      randomBoards('4x4', 2000),
      { strategy: 'optimal', memory: '1G' },
    ],
    ['6x6, beam search', 'run', randomBoards('6x6', 10), { strategy: 'fast' }],
    ['the cube, IDA* from 12 turns', 'run', [cube], { strategy: 'optimal' }],
    ['Klotski, solved', 'run', Array(40).fill(asJson('klotski'))],
    ['3x3, explored', 'explore', Array(10).fill(asJson('eight'))],
  ]);
}

const parts = { download, first, search };
const named = process.argv.slice(2);
const browser = await launchChromium();
try {
  for (const name of named.length > 0 ? named : Object.keys(parts)) {
    await parts[name](browser);
  }
} finally {
  await browser.close();
}
