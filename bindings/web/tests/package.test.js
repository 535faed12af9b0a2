// The tarball, in a fresh project outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build, createServer } from 'vite';
import { launchChromium, serve } from './support/browser.js';
import { ROOT, runProgram, scratchFolder } from './support/program.js';

const web = join(ROOT, 'bindings/web');
const project = scratchFolder();
const installed = join(project, 'node_modules/slidengine');
const run = (cwd, file, ...words) => execFileSync(file, words, { cwd, encoding: 'utf8' });
const write = (name, text) => writeFileSync(join(project, name), text);

// Other tests are using dist/, so it is not built again.
const tarball = run(web, 'npm', 'pack', '-s', '--ignore-scripts', '--pack-destination', project);
write('package.json', '{ "type": "module" }');
run(project, 'npm', 'install', '--offline', '--no-audit', '--no-fund', `./${tarball.trim()}`);
cpSync(join(web, 'tests/version1.1'), project, { recursive: true });

const pageUsing = (source) => `<!doctype html><script type="module">
  import { solve } from '${source}';
  solve('8 6 7/2 5 4/3 0 1').then(({ length }) => length, String).then((it) => (window.answer = it));
</script>`;
write('plain.html', pageUsing('./node_modules/slidengine/dist/index.js'));
write('index.html', pageUsing('slidengine'));

const browser = await launchChromium();
after(() => browser.close());

async function answerAt(url) {
  const page = await browser.newPage();
  await page.goto(url, { timeout: 120_000 });
  const answer = await page.waitForFunction(() => window.answer, null, { timeout: 120_000 });
  return answer.jsonValue();
}

test("it has the program's version, and the licences", () => {
  const { version } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  assert.ok(runProgram(['--version']).includes(version));
  const licences = readFileSync(join(installed, 'dist/LICENSES.txt'), 'utf8');
  for (const name of ['libyaml', 'utf8proc', 'xxhash', 'zlib']) assert.ok(licences.includes(name));
});

test('a program for release 1.1 has the right types, and runs in Node', () => {
  const flags =
    '--strict --checkJs --noEmit --module nodenext --lib es2022,dom --skipDefaultLibCheck'.split(
      ' ',
    );
  run(project, join(web, 'node_modules/.bin/tsc'), ...flags, 'program.js');
  const expected = readFileSync(join(project, 'program.out'), 'utf8');
  assert.equal(run(project, process.execPath, 'program.js'), expected);
});

test('it works in a plain page', async (t) => {
  const server = await serve(project);
  t.after(server.close);
  assert.equal(await answerAt(`${server.url}plain.html`), 31);
});

test('it works in an app that Vite has built', async (t) => {
  await build({ root: project, logLevel: 'warn' });
  const server = await serve(join(project, 'dist'));
  t.after(server.close);
  assert.equal(await answerAt(server.url), 31);
});

test("it works in Vite's development server", async (t) => {
  const options = { root: project, logLevel: 'warn', server: { host: '127.0.0.1', port: 0 } };
  const server = await (await createServer(options)).listen();
  t.after(() => server.close());
  assert.equal(await answerAt(server.resolvedUrls.local[0]), 31);
});
