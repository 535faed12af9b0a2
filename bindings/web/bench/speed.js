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
    ['the hardest 3x3', Array(5).fill('8 6 7/2 5 4/3 0 1')],
    ['Klotski', Array(5).fill(example('klotski'))],
    ['a random 4x4', randomBoards('4x4', 11)],
  ]) {
    const times = [];
    for (const puzzle of puzzles) times.push(await visit(puzzle));
    const [middle, most] = [median(times), Math.max(...times)].map(Math.round);
    report(`first visit, ${name}`, `median ${middle} ms, slowest ${most} ms of ${times.length}`);
  }
  server.close();
}

/** The CPU time of the children that this process has waited for. */
function childSeconds() {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

async function rendererSeconds(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return sum(processInfo.filter(({ type }) => type === 'renderer').map(({ cpuTime }) => cpuTime));
}

const nodesOf = (records) => sum(records.map(({ result }) => result.stats.nodes));

/** The cost of a second pass over the puzzles. The first builds the tables. */
function nativePass({ command, options }, text) {
  const flags = Object.entries(options).flatMap(([flag, value]) => [`--${flag}`, `${value}`]);
  const [once, twice] = [text, `${text}\n${text}`].map((input) => {
    const before = childSeconds();
    const nodes = nodesOf(programRecords([command, '-', ...flags], input));
    return { nodes, seconds: childSeconds() - before };
  });
  return { nodes: twice.nodes - once.nodes, seconds: twice.seconds - once.seconds };
}

/** The cost of a third pass. */
async function webPass(browser, page, request, text) {
  const ask = async (sent) => {
    const { records } = await (await import('./dist/index.js')).call(sent);
    return records.map(({ result }) => ({ result }));
  };
  // Chromium's optimising compiler is still at work during the second pass.
  await page.evaluate(ask, { ...request, puzzles: [text, text] });
  const before = await rendererSeconds(browser);
  const nodes = nodesOf(await page.evaluate(ask, { ...request, puzzles: [text] }));
  return { nodes, seconds: (await rendererSeconds(browser)) - before };
}

/** Both sides get one thread and the same memory, so equal nodes show that the tables are too. */
async function race(browser, workloads) {
  const server = await serve(moduleSite());
  for (const [name, command, texts, flags] of workloads) {
    const request = { command, options: { time: 60, memory: '64M', ...flags } };
    const native = nativePass(request, texts.join('\n'));
    const web = await inNewContext(browser, async (page) => {
      await page.goto(server.url);
      return webPass(browser, page, request, texts.join('\n'));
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
