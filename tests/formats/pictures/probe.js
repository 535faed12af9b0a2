// Runs inside a rendered page and works its controls. GOAL is the goal's labels in reading order.
'use strict';
// A headless browser draws no frames in virtual time, but it does run timers.
window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 16);

(async () => {
  const $ = (id) => document.getElementById(id);
  const wait = (time) => new Promise((done) => setTimeout(done, time));
  const until = async (holds) => {
    for (let i = 0; i < 4000 && !holds(); i++) await wait(16);
  };
  const check = (holds, what) => {
    if (!holds) throw new Error(what);
  };
  const press = (key) =>
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  const pieces = () =>
    [...$('pieces').children]
      .map((node) => ({
        label: document.querySelector(node.href.baseVal).textContent,
        x: Math.round(node.transform.baseVal[0].matrix.e),
        y: Math.round(node.transform.baseVal[0].matrix.f),
      }))
      .sort((a, b) => a.y - b.y || a.x - b.x);
  const picture = () => JSON.stringify(pieces());
  const slideTo = (move) => {
    $('slider').value = move;
    $('slider').dispatchEvent(new Event('input'));
  };
  const isPlaying = () => $('play').ariaLabel === 'Pause';

  check(
    !$('player').hidden && document.scripts.length === 3,
    'the page has its controls, and no more',
  );
  check(performance.getEntriesByType('resource').length === 0, 'it fetches nothing');
  const count = $('words').children.length;
  const start = picture();
  slideTo(1);
  const second = picture();
  press('End');
  const end = picture();
  check(
    pieces()
      .map((piece) => piece.label)
      .join('') === GOAL,
    'End shows the goal',
  );
  press('Home');
  check(picture() === start && second !== start, 'Home shows the start');

  const seen = new Set();
  press('ArrowRight');
  await until(() => seen.add(picture()).has(second));
  check(picture() === second && seen.size > 6, 'a step slides through many places');
  await wait(500);
  $('back').click();
  await wait(2000);
  check(picture() === start && $('count').value === `0 / ${count}`, 'a step back undoes it');

  press(' ');
  check(isPlaying(), 'space plays');
  await wait(100);
  $('play').click();
  await wait(2000);
  check(picture() === second && !isPlaying(), 'a pause ends the move and stays there');
  $('speed').value = 16;
  $('play').click();
  await until(() => !isPlaying());
  check(picture() === end && Number($('slider').value) === count, 'playing ends at the goal');
  return 'passed';
})()
  .catch((error) => `failed: ${error.message}`)
  .then((verdict) => (document.body.dataset.verdict = verdict));
