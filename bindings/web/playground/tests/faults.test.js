// Bad input and a bad browser each get a message, and the page goes on.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { serve } from '../../tests/support/browser.js';
import { linkTo, visit } from './visitor.js';

const ONE_MOVE = { puzzle: 'fifteen', start: '1 2/. 3', moves: [] };

async function stillPlays(visitor) {
  await visitor.open(linkTo(ONE_MOVE));
  await visitor.slide('Left');
  await visitor.sees('Solved in 1 move.');
}

visit('a broken or huge link gets a message', async (visitor) => {
  const good = linkTo(ONE_MOVE);
  for (const [link, message] of [
    [good.slice(0, -6), 'was cut short'],
    [good.replace('/1/', '/2/'), 'another version'],
    ['#play/1/%%%', 'damaged'],
    [`#play/1/${'A'.repeat(200_000)}`, 'too large'],
    [linkTo({ ...ONE_MOVE, name: 'x'.repeat(20_000_000) }), 'too large'],
    [linkTo(null), 'damaged'],
    [linkTo({ ...ONE_MOVE, start: '1 2/3' }), 'row 2 has 1 cell'],
    ['#classic/constructor', 'no such puzzle'],
    [linkTo({ ...ONE_MOVE, moves: ['D', 'D'] }), 'The game stops before it'],
  ]) {
    await visitor.open(link);
    await visitor.sees(message);
    await visitor.press('Dismiss');
  }
  await visitor.open('#nowhere');
  await visitor.sees('names no view');
  await stillPlays(visitor);
  assert.equal(await visitor.page.getByText('names no view').count(), 0);
});

visit('a link names no file, module or option, and its text stays text', async (visitor) => {
  const { page } = visitor;
  await visitor.open(linkTo({ ...ONE_MOVE, puzzle: '../fifteen.so' }));
  await visitor.sees('This link cannot be opened');

  const name = '<img src=x id=injected>';
  const [start, goal] = [[['<image>', '.']], [['.', '<image>']]];
  const extras = { path: 'x', solve: { strategy: 'none' }, expect: { length: 7 }, options: {} };
  await visitor.open(linkTo({ puzzle: 'tile-graph', name, start, goal, moves: [], ...extras }));
  await page.getByRole('heading', { name }).waitFor();
  await visitor.press('Hint');
  await visitor.sees(/<image>.*Proved best/);
  await visitor.press('Solve');
  await visitor.sees('1 move Proved shortest.');
  assert.equal(await page.locator('#injected, image').count(), 0);
});

visit('the policy stops inline scripts and requests to another server', async (visitor) => {
  const other = await serve(fileURLToPath(new URL('../dist', import.meta.url)));
  await visitor.open();
  const blocked = await visitor.page
    .evaluate(async (url) => {
      const violation = (act) =>
        new Promise((resolve) => {
          document.addEventListener('securitypolicyviolation', resolve, { once: true });
          setTimeout(resolve, 60_000, {});
          act();
        }).then((event) => event.effectiveDirective);
      const script = Object.assign(document.createElement('script'), { text: 'window.ran = 1' });
      return [
        await violation(() => document.body.append(script)),
        await violation(() => fetch(url).catch(() => {})),
        await violation(() => (new Image().src = url)),
      ];
    }, other.url)
    .finally(() => other.close());
  assert.deepEqual(blocked, ['script-src-elem', 'connect-src', 'img-src']);
  assert.deepEqual(other.sent, []);
});

visit('with storage blocked, a game survives in its address', async (visitor) => {
  const { page } = visitor;
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('blocked', 'SecurityError');
      },
    }),
  );
  await visitor.open('#classic/eight');
  await visitor.sees('storage is full or blocked');
  await page.waitForURL(/#play/);
  const before = page.url();
  await visitor.slide('Down');
  await page.waitForURL((url) => url.href !== before);
  await page.reload();
  await visitor.hasMade(1);
});

visit('full or damaged storage, and too large a text, get a message', async (visitor) => {
  const { page } = visitor;
  await visitor.open();
  await page.evaluate(() => {
    localStorage['slidengine/1/play'] = '["a"]';
    localStorage['slidengine/1/play/a'] = '{"moves": 5}';
  });
  await visitor.follow('Play');
  await visitor.sees('This cannot be shown');

  await visitor.follow('Paste');
  const file = { name: 'big', mimeType: 'text/plain', buffer: Buffer.alloc(1_000_001, '1 ') };
  await page.locator('[type=file]').setInputFiles(file);
  await visitor.sees('That file is too large');

  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
      try {
        localStorage[key] = 'x'.repeat(size);
      } catch {
        size /= 2;
      }
    }
  });
  await stillPlays(visitor);
  await visitor.sees('storage is full or blocked');
});

/** Run in each worker, it refuses memory to one that is started for a search, as a phone may. */
function refuseMemoryToSearches() {
  const { instantiate } = WebAssembly;
  let isSearch = false;
  addEventListener('message', ({ data }) => (isSearch = data.task.request.includes('"run"')));
  WebAssembly.instantiate = (...all) =>
    isSearch ? Promise.reject(new RangeError('Out of memory')) : instantiate(...all);
}

visit('a search that gets no memory says so', async (visitor) => {
  await visitor.page.context().route('**/*worker*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: `(${refuseMemoryToSearches})();${await response.text()}`,
    });
  });
  await visitor.open('#classic/klotski');
  await visitor.press('Solve');
  await visitor.sees('Out of memory');
  await stillPlays(visitor);
});

visit('an engine that cannot be fetched gets a message', async (visitor) => {
  await visitor.page.route('**/*.wasm', (route) => route.abort());
  await visitor.open('#classic/eight');
  await visitor.sees('could not be loaded');
  await visitor.page.unroute('**/*.wasm');
  await stillPlays(visitor);
});
