// The module in a plain page, on hosts that are less than helpful.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium, serve } from './support/browser.js';
import { moduleSite } from './support/page.js';

const browser = await launchChromium();
after(() => browser.close());

async function openPage(context, head, options) {
  const server = await serve(moduleSite(head), options);
  const page = await browser.newPage();
  context.after(() => page.close().finally(server.close));
  await page.goto(server.url);
  return page;
}

/** Runs in the page. It stops a long search at its first solution. */
async function stopEarly() {
  const { generate, solve } = await import('./dist/index.js');
  const stopper = new AbortController();
  const onProgress = ({ best }) => best && stopper.abort();
  const puzzle = await generate('fifteen', { size: '7x7', seed: 1 });
  const stopped = await solve(puzzle, { time: '1h', stop: stopper.signal, onProgress }).then(
    ({ status }) => status,
    ({ kind }) => kind,
  );
  return [stopped, (await solve('8 6 7/2 5 4/3 0 1')).length];
}

test("a stop keeps the best solution and the worker, where the wasm's type is wrong", async (t) => {
  const page = await openPage(t, '', { types: { '.html': 'text/html', '.js': 'text/javascript' } });
  let workers = 0;
  page.on('worker', () => workers++);
  assert.deepEqual(await page.evaluate(stopEarly), ['solved', 31]);
  assert.equal(workers, 1);
});

test('a worker that cannot hear of a stop is ended, and the next call works', async (t) => {
  const page = await openPage(t, '');
  await page.route('**/browser-worker.js', async (route) => {
    const response = await route.fetch();
    const headers = { ...response.headers(), 'content-security-policy': "connect-src 'self'" };
    await route.fulfill({ response, headers });
  });
  assert.deepEqual(await page.evaluate(stopEarly), ['limit', 31]);
});

for (const file of ['slidengine.wasm', 'browser-worker.js']) {
  test(`a failed download of ${file} is an error, and is tried again`, async (t) => {
    const page = await openPage(t, '');
    await page.route(`**/${file}`, (route) => route.fulfill({ status: 404 }), { times: 1 });
    const outcomes = await page.evaluate(async () => {
      const { solve } = await import('./dist/index.js');
      const attempt = () => solve('1 2/0 3').catch((error) => error);
      return [(await attempt()).kind, (await attempt()).status];
    });
    assert.deepEqual(outcomes, ['engine', 'solved']);
  });
}
