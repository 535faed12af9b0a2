import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Position, describePlugin, explore, plugins, solve } from 'slidengine';

test('a breadth-first search by keys finds the census', async () => {
  const start = await Position.from('1 2 3/4 5 .');
  const seen = new Map([[start.key, start]]);
  for (const position of seen.values()) {
    for (const [, next] of position.successors()) if (!seen.has(next.key)) seen.set(next.key, next);
  }
  assert.equal(seen.size, (await explore(start)).states);
  assert.equal([...seen.values()].filter((position) => position.isGoal()).length, 1);
});

test('positions of every plugin step through a solution, however many puzzles are in use', async () => {
  const examples = [];
  for (const { plugin } of await plugins()) {
    const { example } = await describePlugin(plugin);
    examples.push([await Position.from(example), await solve(example, { strategy: 'fast' })]);
  }
  for (const [start, { moves }] of examples) {
    assert.ok(start.apply(moves).isGoal());
    assert.ok(!start.isGoal() && start.heuristic() <= moves.length);
  }
});

test('distances are exact, and limits and faults are told apart', async () => {
  const hardest = await Position.from('8 6 7/2 5 4/3 0 1');
  assert.equal(await hardest.apply(await hardest.hint()).distance(), 30);
  assert.ok(hardest.heuristic('pdb') > hardest.heuristic('manhattan'));
  const stuck = await Position.from('2 1/3 .');
  assert.deepEqual([await stuck.distance(), await stuck.hint()], [Infinity, undefined]);

  assert.throws(() => hardest.apply('U'), { name: 'SlidengineError', kind: 'input' });
  assert.throws(() => hardest.heuristic('manhatan'), /no heuristic 'manhatan'/);
  assert.throws(() => hardest.heuristic(''), { kind: 'input' });
  await assert.rejects(hardest.distance({ time: 0 }), { kind: 'input' });
  const far = await Position.from('0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1');
  await assert.rejects(far.distance({ time: 0.01 }), { kind: 'limit' });
});
