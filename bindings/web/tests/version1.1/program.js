// A program written for release 1.1. It must always pass the type checker, and print program.out.
// Never edit it.
import * as se from 'slidengine';

/** @param {unknown[]} values */
const print = (...values) => console.log(JSON.stringify(values));
const board = '4 1 3/7 2 6/. 5 8';

await se.preload();
const solution = await se.solve('8 6 7/2 5 4/3 0 1', {
  strategy: 'optimal',
  time: '1m',
  signal: new AbortController().signal,
  stop: new AbortController().signal,
  onProgress: ({ best, lowerBound, seconds }) => [best, lowerBound, seconds],
  onNote: ({ kind, message }) => [kind, message],
});
print(solution.status, solution.length, solution.optimal, solution.lowerBound);
print(
  solution.moves.length,
  solution.puzzle.start,
  solution.stats.strategy,
  solution.assumed.length,
);
print(solution.record.result?.status, String((await se.count(solution.puzzle, { list: 1 })).count));

const verdict = await se.validate(board, ['D', 'R']);
print(verdict.status, verdict.step, verdict.board);
const grade = await se.grade(board, 'D U D D L U U L');
print(grade.optimum, grade.complete, grade.wasted);
const census = await se.explore({ puzzle: 'fifteen', start: '1 2/3 .' }, { hardest: true });
print(census.states, census.histogram, census.farthest);

const level = await se.generate('fifteen', { size: [3, 3], length: 12, seed: 1 });
print(level.puzzle, level.expect?.length, level.goal, level.rules);
for await (const made of se.generateMany(null, { like: level, length: [3, 3], count: 2 })) {
  for await (const { length } of se.solveMany([made])) print(length);
}

const text = await se.decode(new TextEncoder().encode(await se.dump([level, solution])));
print((await se.loadMany(text)).map(({ moves }) => moves?.length));
print(await se.dump(await se.load(board, { goal: 'blank-last' }), { to: 'slidy' }));
print((await se.render(board, { bare: true })).includes('<svg'));
print((await se.scene(solution)).moves.length);
print((await se.plugins()).some(({ plugin, summary }) => plugin === 'blocks' && summary));
print((await se.describePlugin('fifteen')).goals.includes('blank-last'));
print((await se.call({ command: 'run', options: { time: 5 }, puzzles: [board] })).code);

const start = await se.Position.from(board);
print(start.key, start.board, start.legalMoves(), start.isGoal(), start.heuristic('manhattan'));
print(await start.distance({ time: 60 }), await start.hint(), start.apply('D').puzzle.start);
print(start.successors().map(([move, next]) => [move, next.key]));

try {
  await se.solve('1 2 3/4 5');
} catch (error) {
  if (!(error instanceof se.SlidengineError)) throw error;
  print(error.kind, error.file, error.line, error.column, typeof error.problem, typeof error.mend);
}
