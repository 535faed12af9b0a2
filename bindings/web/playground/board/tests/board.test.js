// Plays every plugin on the board, with real mouse, touch and key events.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { after, describe, test } from 'node:test';
import { launchChromium } from '../../../tests/support/browser.js';
import { example, serveBoard, Visitor } from './support.js';

const [browser, server] = await Promise.all([launchChromium(), serveBoard()]);
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const finger = await Visitor.open(browser, server.url, PHONE);
const mouse = await Visitor.open(browser, server.url, { viewport: { width: 1280, height: 800 } });
after(async () => {
  await browser.close();
  server.close();
  assert.deepEqual([...finger.faults, ...mouse.faults], []);
});

const EIGHT = '{puzzle: fifteen, start: 1 2 3/4 5 6/7 8 .}';
const LINES = '{puzzle: fifteen, rules: {metric: line}, start: 1 2 3 ./4 5 6 7}';
const [coins, klotski, pegs] = ['coins', 'klotski', 'rewrite-pegs'].map(example);
const [twiddle, sixteen] = ['twiddle-reversed', 'sixteen-swap'].map(example);
const [pyramid, topspin] = ['lattice-pyramid', 'cycles-topspin'].map(example);

// What is done, on which puzzle, by which gesture at which places, and the moves that it makes.
const GESTURES = [
  ['a tap on a tile that has one move', EIGHT, 'tap', ['r3c2', 'r2c2'], 'R D'],
  ['a tap on a tile that has none', EIGHT, 'tap', ['r1c1'], ''],
  ['a short swipe', EIGHT, 'drag', ['r2c3', ['r2c3', 0, 0.4]], 'D'],
  ['a swipe elsewhere, as an arrow', EIGHT, 'drag', ['r1c1', 'r1c2'], 'R'],
  ['a drag that goes back', EIGHT, 'drag', ['r2c3', ['r2c3', 0, 0.6], 'r2c3'], ''],
  ['a tap on the far tile of a line', LINES, 'tap', ['r1c1'], 'R3'],
  ['a block dragged round a corner', klotski, 'drag', ['r4c2', 'r5c2', 'r5c3'], 'f:DR'],
  ['a block dropped between two stops', klotski, 'drag', ['r5c1', ['r5c2', 0.3]], 'h:R'],
  ['a block and then its target', klotski, 'tap', ['r5c1', 'r5c3'], 'h:RR'],
  ['a car held by its tail', example('rush-hour-card'), 'drag', ['r1c2', 'r1c5'], 'B:RRR'],
  ['a row dragged by two', sixteen, 'drag', ['r2c1', 'r2c3'], 'R2+ R2+'],
  ['a column dragged over the edge', sixteen, 'drag', ['r1c3', ['r1c3', 0, -0.55]], 'C3-'],
  ['a tile and its target across the torus', sixteen, 'tap', ['r3c4', 'r3c1'], 'R3+'],
  ['a block turned clockwise', twiddle, 'drag', ['r1c1', 'r1c2'], 'r1c1+'],
  ['the upper block, by the middle tile', twiddle, 'drag', [['r2c2', 0, -0.2], 'r2c3'], 'r1c2-'],
  ['the lower block, by the middle tile', twiddle, 'drag', [['r2c2', 0, 0.2], 'r2c3'], 'r2c2+'],
  ['a pair carried to the far end', coins, 'drag', [['4', 0.2], '28'], '4>>'],
  ['the other pair, swiped left', coins, 'drag', [['14', -0.2], '12'], '13<<'],
  ['a pair, its other pair, and an end', coins, 'tap', [['14', 0.2], '14', '1'], '13<<'],
  ['a pair carried to the gap', example('coin-gap-turned'), 'drag', [['9', 0.2], '1'], '9>1'],
  ['a coin slid round others', pyramid, 'drag', ['r4c7', 'r5c6', 'r5c4'], 'r4c7>r5c4'],
  ['a lifted coin', example('lattice-font'), 'drag', ['r1c5', 'r6c4'], 'r1c5>r6c4'],
  ['a peg that jumps', pegs, 'drag', ['r2c4', 'r4c4'], 'jump:r2c4D'],
  ['a peg that is dropped off its way', pegs, 'drag', ['r2c4', 'r3c6'], ''],
  ['a ring turned by three', topspin, 'drag', ['r3c6', 'r3c3'], 'T T T'],
  ['a tile on a graph', example('tile-graph-theta'), 'drag', ['4', '7'], '4>7'],
  [
    'a tile along a corridor',
    example('tile-graph-siding'),
    'drag',
    ['r1c2', 'r1c4', 'r2c4'],
    'r1c2>r1c3 r1c3>r1c4 r1c4>r2c4',
  ],
];

for (const [name, visitor] of Object.entries({ 'a finger at 360 px': finger, 'a mouse': mouse })) {
  describe(name, () => {
    for (const [what, puzzle, gesture, places, moves] of GESTURES) {
      test(what, async () => {
        await visitor.begin(puzzle);
        await visitor[gesture](...places);
        assert.equal(await visitor.moves(), moves);
      });
    }
  });
}

const [UP, DOWN, LEFT, RIGHT] = ['Up', 'Down', 'Left', 'Right'].map((way) => `Arrow${way}`);
const KEYS = [
  ['arrows slide tiles', EIGHT, [RIGHT, DOWN, LEFT, LEFT], 'R D L'],
  ['two pushes along a line are one move', LINES, [RIGHT, RIGHT, UP], 'R2 U'],
  ['arrows steer a pusher', example('rewrite-crates'), [LEFT], 'walk:r4c2L'],
  ['a block is pushed round a corner', klotski, [DOWN, `Shift+${DOWN}`, `Shift+${RIGHT}`], 'f:DR'],
  ['a row is pushed', sixteen, [DOWN, DOWN, `Shift+${LEFT}`], 'R2-'],
  [
    'a pair is picked up and put down',
    coins,
    [RIGHT, RIGHT, RIGHT, 'Enter', RIGHT, 'Enter'],
    '2>>',
  ],
  ['Escape lets go', coins, [RIGHT, RIGHT, RIGHT, 'Enter', 'Escape', RIGHT, 'Enter'], ''],
  ["a plugin's own keys work", topspin, ['T', 'S', '1'], "T S T'"],
];

describe('keys', () => {
  for (const [what, puzzle, keys, moves] of KEYS) {
    test(what, async () => {
      await mouse.begin(puzzle);
      await mouse.type('Escape', ...keys);
      assert.equal(await mouse.moves(), moves);
    });
  }
});

test('input that comes while the engine is busy is all kept, in order', async () => {
  await finger.begin(EIGHT);
  let open;
  finger.gate = new Promise((resolve) => (open = resolve));
  await finger.tap('r3c2', 'r2c2');
  await finger.drag('r2c3', 'r2c2');
  await finger.type(UP, RIGHT, RIGHT, DOWN);
  assert.deepEqual(await finger.page.evaluate(() => window.game.moves), ['R']);
  open();
  assert.equal(await finger.moves(), 'R D L U R R D');
});

const placeOf = (visitor, label) =>
  visitor.page.locator('.se-piece', { hasText: label }).getAttribute('transform');
const restsAt = (visitor, label, place) =>
  visitor.page.locator(`.se-piece[transform^="translate(${place})"]`, { hasText: label }).waitFor();

test('a dragged tile follows the hand along its way, and no other', async () => {
  await mouse.begin(EIGHT);
  await mouse.hold('r3c2', ['r3c2', 0.5, -0.3]);
  const [x, y] = (await placeOf(mouse, '8')).match(/[\d.]+/g).map(Number);
  assert.ok(Math.abs(x - 150) < 2 && y === 200, `it is at ${x}, ${y}`);
  await mouse.release();
  await restsAt(mouse, '8', '200 200');
});

test('undo takes the piece back and names it, and a hint is shown until the next move', async () => {
  const { page } = mouse;
  await mouse.begin(EIGHT);
  await mouse.tap('r3c2');
  await mouse.moves();
  await page.evaluate(() => window.game.moves.pop() && window.game.show());
  await restsAt(mouse, '8', '100 200');
  assert.equal(await page.getByRole('status').textContent(), '8 left');
  await page.evaluate(() => window.game.board.hint('D'));
  assert.equal(await page.getByRole('status').textContent(), 'Hint: 6 down');
  assert.equal(await page.locator('.se-hint').count(), 1);
  await mouse.tap('r2c3');
  assert.equal(await mouse.moves(), 'D');
  assert.equal(await page.locator('.se-hint').count(), 0);
});

test('every legal move can be made from the list, and the board passes axe', async () => {
  const { page } = mouse;
  await mouse.begin(example('cycles-cube'));
  await page.locator('summary').press('Enter');
  await page.getByLabel('Legal moves').selectOption('F2');
  assert.equal(await page.locator('option').count(), 18);
  await page.getByRole('button', { name: 'Make the move' }).press('Enter');
  assert.equal(await mouse.moves(), 'F2');
  assert.match(await page.locator('details').textContent(), /From r1c4: O, R, B\n/);
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => window.axe.run('#board'));
    assert.deepEqual(
      violations.map(({ id }) => id),
      [],
    );
  }
});
