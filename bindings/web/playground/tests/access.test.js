// Every view passes axe-core and fits the screen: light on a desktop, and dark on a phone.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import { linkTo, PHONE, visit } from './visitor.js';

const LOG = { puzzle: 'fifteen', name: 'w'.repeat(58), start: '1 2/. 3', moves: ['D', 'U'] };

async function checkEveryView(visitor) {
  const { page } = visitor;
  const check = async (view, text) => {
    await visitor.sees(text);
    const { violations } = await page.evaluate(() =>
      window.axe.run({ resultTypes: ['violations'] }),
    );
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    assert.deepEqual(faults, [], view);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= page.viewportSize().width, `${view} is ${width} px wide`);
  };
  await visitor.open();
  await page.evaluate(axe.source);
  await check('gallery', '29 coins');
  await visitor.open(linkTo(LOG));
  await visitor.press('Hint');
  await check('play', 'Proved best');
  await visitor.press('Review');
  await check('review', 'wastes 2');
  await visitor.press('Solve');
  await check('solve', 'Proved shortest');
  await visitor.press('Share');
  await check('share', 'Copy link');
  await visitor.press('Close');
  await visitor.follow('Deal');
  await check('deal', 'Difficulty');
  await visitor.follow('Set up');
  await page.getByLabel('Kind').selectOption('Blocks');
  await check('set up', 'Drag to draw');
  await visitor.follow('Paste');
  await visitor.editor.fill('1 2/0 3\n1 2/3\n');
  await check('paste', 'Goal');
}

visit('on a desktop', checkEveryView, { colorScheme: 'light' });
visit('on a phone', checkEveryView, { ...PHONE, colorScheme: 'dark' });
