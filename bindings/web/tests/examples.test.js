// The module's answers are the program's, on every puzzle in examples/.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { call, dump, generate, render } from 'slidengine';
import { ROOT, programRecords, runProgram, scratchFolder } from './support/program.js';

const folder = join(ROOT, 'examples');
const files = readdirSync(folder)
  .filter((name) => name.endsWith('.yaml'))
  .map((name) => join(folder, name));
const puzzles = files.map((file) => readFileSync(file, 'utf8'));

/** Compares a command's records, as `pick` sees them, and returns the module's. */
async function compare(command, options, pick) {
  const flags = Object.entries(options).flatMap(([flag, value]) => [`--${flag}`, value]);
  const expected = programRecords([command, ...files, ...flags]);
  const { records } = await call({ command, options, puzzles });
  assert.ok(files.length > 30 && expected.length >= files.length);
  assert.equal(records.length, expected.length);
  records.forEach((record, i) => assert.deepEqual(pick(record), pick(expected[i]), files[i]));
  return records;
}

test('they are read and checked alike', async () => {
  // The module keeps the digits of a large group's order, where JSON.parse rounds them.
  const rounded = (key, value) => (key === 'order' || key === 'positions' ? Number(value) : value);
  await compare('validate', {}, (it) => JSON.stringify({ ...it, source: null }, rounded));
});

test('they get the same answers, and the program accepts the moves', async () => {
  const records = await compare('run', { time: '10m' }, ({ result }) => {
    const { status, length, optimal, reason, assumed, expect_met: met } = result;
    return { status, length, optimal, reason, assumed, met };
  });
  const logs = records.filter(({ moves }) => moves).map((record) => JSON.stringify(record));
  const verdicts = programRecords(['validate', '-'], logs.join('\n'));
  assert.deepEqual(
    verdicts.map(({ result }) => result.status),
    logs.map(() => 'solved'),
  );
});

test('they are drawn alike', async () => {
  const picture = join(scratchFolder(), 'picture.svg');
  for (const [i, file] of files.entries()) {
    runProgram(['render', file, '--pick', '1', '-o', picture, '--force']);
    assert.equal(await render(puzzles[i], { pick: 1 }), readFileSync(picture, 'utf8'), file);
  }
});

test('a seed gives the same puzzle', async () => {
  for (const plugin of ['fifteen', 'sixteen', 'twiddle']) {
    const expected = runProgram(['generate', plugin, '--size', '4x4', '--seed', '7']);
    assert.equal(await dump(await generate(plugin, { size: '4x4', seed: 7 })), expected);
  }
});
