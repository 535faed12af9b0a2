// A browser may refuse memory long before the engine's own limit. V8's flag does the same here.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { explore, generate, load, solve } from 'slidengine';

const PAGES_IN_A_MEGABYTE = 16;
setFlagsFromString(`--wasm-max-mem-pages=${40 * PAGES_IN_A_MEGABYTE}`);

test('a heap that cannot grow gives a message, and the module goes on', async () => {
  const { status, reason } = await explore(await generate('fifteen', { size: '7x7' }));
  assert.equal(status, 'unknown');
  assert.match(reason, /the system gave no more memory/);
  await assert.rejects(load('1 '.repeat(30e6)), { kind: 'limit', problem: 'out of memory' });
  assert.equal((await load('1 2/3 .')).puzzle, 'fifteen');
  assert.equal((await solve('8 6 7/2 5 4/3 0 1')).length, 31);
});
