import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { explore, generate, load, solve, solveMany, validate } from 'slidengine';

const NEAR = '4 1 3/7 2 6/. 5 8';
const large = await generate('fifteen', { size: '7x7', seed: 1 });

/** Starts a search that would take an hour. `improved` resolves once it has a solution. */
function endless(controls) {
  let onProgress;
  const improved = new Promise((resolve) => (onProgress = (now) => now.best && resolve(now)));
  return { improved, result: solve(large, { time: '1h', onProgress, ...controls }) };
}

test('other calls pass a long search, and stopping it keeps its best solution', async () => {
  const stopper = new AbortController();
  const { improved, result } = endless({ stop: stopper.signal });
  const { best, lowerBound } = await improved;
  assert.equal((await load(NEAR)).puzzle, 'fifteen');
  assert.equal((await solve(NEAR)).length, 6);
  stopper.abort();
  const solution = await result;
  assert.ok(lowerBound <= solution.length && solution.length <= best && !solution.optimal);
  assert.equal((await validate(solution)).status, 'solved');
});

test('an abort rejects with its reason, whether the call is running, waiting or new', async () => {
  const aborter = new AbortController();
  const { signal } = aborter;
  const searches = Array.from({ length: 6 }, () => endless({ signal }));
  await searches[0].improved;
  aborter.abort('enough');
  const results = [...searches.map(({ result }) => result), load(NEAR, { signal })];
  for (const { reason } of await Promise.allSettled(results)) assert.equal(reason, 'enough');
  assert.equal((await solve(NEAR)).length, 6);
});

test('a call that is stopped while it waits for a worker ends at once', async () => {
  const aborter = new AbortController();
  const searches = Array.from({ length: 4 }, () => endless({ signal: aborter.signal }));
  await assert.rejects(solve(NEAR, { stop: AbortSignal.abort() }), { kind: 'limit' });
  aborter.abort();
  await Promise.allSettled(searches.map(({ result }) => result));
});

test('an exception from a callback, or leaving a loop, ends the search', async () => {
  const onProgress = () => assert.fail('from the callback');
  await assert.rejects(solve(large, { time: '1h', onProgress }), /from the callback/);
  for await (const { length } of solveMany([NEAR, large], { time: '1h' })) {
    assert.equal(length, 6);
    break;
  }
});

test('running out of memory is a status with a reason', async () => {
  const { status, reason } = await explore(large, { memory: '16M' });
  assert.equal(status, 'unknown');
  assert.match(reason, /memory/);
  assert.equal((await solve(NEAR)).length, 6);
});

test('a process exits by itself, even after an abort', () => {
  const script = `import { preload, solve } from 'slidengine';
    await preload();
    const aborter = new AbortController();
    const controls = { time: '1h', signal: aborter.signal, onProgress: () => aborter.abort() };
    console.log(await solve(${JSON.stringify(large)}, controls).catch(({ name }) => name));`;
  const words = ['--input-type=module', '--eval', script];
  const options = { cwd: new URL('.', import.meta.url), encoding: 'utf8', timeout: 300_000 };
  assert.equal(execFileSync(process.execPath, words, options), 'AbortError\n');
});
