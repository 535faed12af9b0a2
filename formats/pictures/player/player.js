// Plays a scene's moves, with buttons, a slider and keys. The page of `render -o X.html` and the
// playground both use it. html.c drops the imports, so each must be on one line.
import { applyTracks, BoardView, drawGoal, ease, reducedMotion } from './view.js';
/** @import { Move, Scene } from './scene.js' */

/** The share of a move's time in which the pieces stand still. */
const REST = 0.3;

/** @param {string} path */
const icon = (path) => `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg>`;
const PLAY_ICON = icon('M4 1v14l11-7z');
const PAUSE_ICON = icon('M3 2h4v12H3zM9 2h4v12H9z');

const MARKUP = `
<div class="se-main">
  <div class="se-board"></div>
  <div class="se-controls">
    <p class="se-caption" role="status"></p>
    <input class="se-slider" type="range" min="0" value="0" autocomplete="off" aria-label="Move">
    <div class="se-buttons">
      <button type="button" class="se-back" aria-label="Step back">
        ${icon('M2 2h2v12H2zM14 2v12L5 8z')}</button>
      <button type="button" class="se-play"></button>
      <button type="button" class="se-forward" aria-label="Step forward">
        ${icon('M12 2h2v12h-2zM2 2v12l9-6z')}</button>
      <span class="se-count"></span>
      <select class="se-speed" aria-label="Speed" autocomplete="off">
        <option value="0.5">&frac12;&times;</option><option value="1" selected>1&times;</option>
        <option value="2">2&times;</option><option value="4">4&times;</option>
        <option value="16">16&times;</option>
      </select>
    </div>
    <ol class="se-moves" tabindex="0" aria-label="Moves"></ol>
    <p class="se-keys">&larr; and &rarr; step. Home and End jump.
      Space plays and pauses or, on a button, presses it.</p>
  </div>
</div>
<figure class="se-goal"><figcaption>Goal</figcaption><div></div></figure>`;

/** Sends a `change` event whenever `move` changes. */
export class Player extends EventTarget {
  #root = document.createElement('div');
  #moves;
  #view;
  #listening = new AbortController();
  #resizing;

  /** In moves, with a fraction during one. */
  #time = 0;
  /** Where the time is heading. */
  #target = 0;
  #isPlaying = false;
  #goesBack = false;
  /** The position after `#made` moves, by cell. */
  #pieces;
  #made = 0;
  #frame = 0;
  /** What the controls show. */
  #shown = { move: 0, state: '' };

  /**
   * Fills an element with the player.
   * @param {HTMLElement} element
   * @param {Scene} scene
   * @param {object} [options]
   * @param {number} [options.move] Where to begin.
   * @param {HTMLElement | Document} [options.keys] Where to listen for keys.
   * @param {boolean} [options.goal] Whether to draw the goal.
   * @param {Iterable<number>} [options.wasted] Moves to strike out in the list, counted from 1.
   */
  constructor(element, scene, { move = 0, keys = element, goal = true, wasted = [] } = {}) {
    super();
    this.#moves = scene.moves;
    this.#pieces = [...scene.start];
    this.#root.className = scene.row ? 'se-player se-row' : 'se-player';
    this.#root.innerHTML = MARKUP;
    this.#part('controls').hidden = scene.moves.length === 0;
    this.#part('goal').hidden = !goal;
    this.#slider.max = String(scene.moves.length);
    this.#listMoves(new Set(wasted));
    element.replaceChildren(this.#root);
    this.#view = new BoardView(this.#part('board'), scene);
    const redrawGoal = () => drawGoal(this.#part('goal > div'), scene);
    this.#resizing = new ResizeObserver(() => requestAnimationFrame(redrawGoal));
    if (goal) redrawGoal();
    if (goal && scene.row) this.#resizing.observe(this.#root);
    this.#listen(keys);
    this.seek(move);
  }

  /** The number of moves made, with one that is under way. */
  get move() {
    return this.#goesBack ? Math.floor(this.#time) : Math.ceil(this.#time);
  }

  /**
   * Shows the position after that many moves, at once.
   * @param {number} move
   */
  seek(move) {
    this.#goesBack = false;
    this.#stopAt(move);
  }

  play() {
    if (this.move === this.#moves.length) this.seek(0);
    this.#headFor(this.#moves.length, true);
  }

  /** A move that is under way is completed at once, so that the board and the count agree. */
  pause() {
    this.#stopAt(this.move);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.#headFor((this.#isPlaying ? this.move : this.#target) + direction, false);
  }

  destroy() {
    cancelAnimationFrame(this.#frame);
    this.#listening.abort();
    this.#resizing.disconnect();
    this.#view.destroy();
    this.#root.remove();
  }

  /** @param {string} name */
  #part(name) {
    return /** @type {HTMLElement} */ (this.#root.querySelector(`.se-${name}`));
  }

  get #slider() {
    return /** @type {HTMLInputElement} */ (this.#part('slider'));
  }

  /** @param {Set<number>} wasted */
  #listMoves(wasted) {
    const list = this.#part('moves');
    for (const [index, { word, name }] of this.#moves.entries()) {
      const item = list.appendChild(document.createElement('li'));
      const isWasted = wasted.has(index + 1);
      item.value = index + 1;
      item.title = `${index + 1}. ${name}${isWasted ? ' (wasted)' : ''}`;
      item.append(
        isWasted ? Object.assign(document.createElement('s'), { textContent: word }) : word,
      );
    }
  }

  /** @param {HTMLElement | Document} keys */
  #listen(keys) {
    const toggle = () => (this.#isPlaying ? this.pause() : this.play());
    this.#part('play').onclick = toggle;
    this.#part('back').onclick = () => this.step(-1);
    this.#part('forward').onclick = () => this.step(1);
    this.#slider.oninput = () => this.seek(this.#slider.valueAsNumber);
    this.#part('moves').onclick = ({ target }) => {
      const item = /** @type {Element} */ (target).closest('li');
      if (item === null) return;
      this.seek(item.value - 1);
      this.step(1);
    };
    /** @type {Record<string, () => void>} */
    const actions = {
      ' ': toggle,
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      Home: () => this.seek(0),
      End: () => this.seek(this.#moves.length),
    };
    /** @param {Event} event */
    const onKey = (event) => {
      const { key, altKey, ctrlKey, metaKey, target } = /** @type {KeyboardEvent} */ (event);
      const isPress = key === ' ' && target instanceof HTMLButtonElement;
      const action = actions[key];
      if (action && this.#moves.length > 0 && !(isPress || altKey || ctrlKey || metaKey)) {
        event.preventDefault();
        action();
      }
    };
    keys.addEventListener('keydown', onKey, { signal: this.#listening.signal });
  }

  /** @param {number} move */
  #clamp(move) {
    return Math.max(0, Math.min(this.#moves.length, Math.round(move) || 0));
  }

  /** @param {number} move */
  #stopAt(move) {
    cancelAnimationFrame(this.#frame);
    this.#time = this.#target = this.#clamp(move);
    this.#isPlaying = false;
    this.#draw();
  }

  /**
   * @param {number} move
   * @param {boolean} isPlaying
   */
  #headFor(move, isPlaying) {
    this.#target = this.#clamp(move);
    if (this.#target !== this.#time) this.#goesBack = this.#target < this.#time;
    if (this.#target === this.#time || (reducedMotion.matches && !isPlaying)) {
      this.#stopAt(move);
      return;
    }
    this.#isPlaying = isPlaying;
    cancelAnimationFrame(this.#frame);
    this.#advance(performance.now(), 1);
  }

  /**
   * @param {number} now
   * @param {number} elapsed Both in milliseconds.
   */
  #advance(now, elapsed) {
    const ahead = Math.abs(this.#target - this.#time);
    const index = this.#goesBack ? Math.ceil(this.#time) - 1 : Math.floor(this.#time);
    const { seconds } = /** @type {Move} */ (this.#moves[index]);
    const speed = Number(/** @type {HTMLSelectElement} */ (this.#part('speed')).value);
    // Steps that are asked for faster than they can be shown hurry.
    const pace = speed * (this.#isPlaying ? 1 : Math.max(1, ahead));
    const step = (Math.max(0, Math.min(elapsed, 100)) * pace * (1 - REST)) / (1000 * seconds);
    if (step >= ahead) {
      this.#stopAt(this.#target);
      return;
    }
    this.#time += this.#goesBack ? -step : step;
    this.#frame = requestAnimationFrame((next) => this.#advance(next, next - now));
    this.#draw();
  }

  #draw() {
    const time = reducedMotion.matches ? this.move : this.#time;
    const whole = Math.floor(time);
    /** @param {number} index */
    const tracksOf = (index) => this.#moves[index]?.tracks ?? [];
    while (this.#made < whole) applyTracks(this.#pieces, tracksOf(this.#made++));
    while (this.#made > whole) applyTracks(this.#pieces, tracksOf(--this.#made), true);
    if (time > whole) {
      const share = Math.min(1, Math.max(0, (time - whole - REST / 2) / (1 - REST)));
      this.#view.drawMoving(this.#pieces, tracksOf(whole), ease(share));
    } else {
      const last = tracksOf(this.#goesBack ? whole : whole - 1);
      this.#view.drawStill(this.#pieces, last, this.#goesBack);
    }
    this.#drawControls();
  }

  #drawControls() {
    const { move } = this;
    const before = this.#shown;
    this.#shown = { move, state: `${move} ${this.#goesBack} ${this.#isPlaying}` };
    if (this.#shown.state === before.state) return;
    const button = this.#part('play');
    const label = this.#isPlaying ? 'Pause' : 'Play';
    if (button.getAttribute('aria-label') !== label) {
      button.setAttribute('aria-label', label);
      button.innerHTML = this.#isPlaying ? PAUSE_ICON : PLAY_ICON;
    }
    this.#slider.value = String(move);
    this.#slider.setAttribute('aria-valuetext', `${move} of ${this.#moves.length}`);
    this.#part('count').textContent = `${move} / ${this.#moves.length}`;
    this.#nameMove(this.#goesBack ? move : move - 1);
    if (move !== before.move) this.dispatchEvent(new Event('change'));
  }

  /** @param {number} index Of the move that was last made or taken back. */
  #nameMove(index) {
    const move = this.#moves[index];
    const caption = this.#part('caption');
    const name = document.createElement('strong');
    name.textContent = (this.#goesBack ? move?.undo : move?.name) ?? 'Start';
    const number = `Move ${index + 1}${this.#goesBack ? ' taken back' : ''}: `;
    // A screen reader could not keep up with playing.
    caption.setAttribute('aria-live', this.#isPlaying ? 'off' : 'polite');
    caption.replaceChildren(move ? number : '', name);

    const list = this.#part('moves');
    const item = /** @type {HTMLElement | undefined} */ (list.children[index]);
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    list.classList.toggle('se-undone', this.#goesBack);
    item?.setAttribute('aria-current', 'step');
    list.scrollTop = (item?.offsetTop ?? 0) - list.clientHeight / 3;
  }
}
