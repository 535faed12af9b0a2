// A board that can be played. Its owner keeps the game: it hears of each move, and answers with the
// next position.
import '../../../../formats/pictures/player/player.css';
import './board.css';
import type { Point, Scene } from '../../../../formats/pictures/player/scene.js';
import { Animator, landing, lastMotion, piecesOf } from './animator.js';
import { ARROWS, type Position } from './grips.js';
import { Hand, type Gesture } from './hand.js';
import { MoveList } from './move-list.js';

const STEERING_KEYS = 'The arrow keys make moves. Enter shows a cursor, and Escape hides it.';
const CURSOR_KEYS =
  'The arrow keys move a cursor. Enter picks a piece up and puts it down, Shift with an arrow ' +
  'pushes it, and Escape lets go.';

export class MoveEvent extends Event {
  constructor(
    readonly word: string,
    /** For people, such as "3 right". */
    readonly name: string,
    /** The move carries on the last one, and `word` stands for both. */
    readonly replaces: boolean,
  ) {
    super('move');
  }
}

const isPosition = (scene: Scene): scene is Position => scene.choices !== undefined;
const movesIn = (scene: Scene) => scene.skipped + scene.moves.length;

/** It names places by their points, since cells are renumbered when a board grows. */
const layoutOf = (scene: Scene, pieces: number[]) =>
  pieces.flatMap((piece, cell) => (piece ? [piece, scene.cells[cell]] : [])).join();

function leadsTo(before: Scene, after: Scene): boolean {
  return (
    movesIn(after) === movesIn(before) + 1 &&
    layoutOf(after, after.start) === layoutOf(before, piecesOf(before))
  );
}

function keysOf({ choices }: Position): string {
  const own = choices.flatMap(({ key, name }) => (key && !ARROWS[key] ? [`${key}: ${name}`] : []));
  const steers = choices.some(({ key }) => ARROWS[key ?? '']);
  return `${steers ? STEERING_KEYS : CURSOR_KEYS} ${own.join('; ')}`;
}

export class Board extends EventTarget {
  readonly #root = document.createElement('div');
  readonly #frame = document.createElement('div');
  readonly #caption = document.createElement('p');
  readonly #help = document.createElement('p');
  readonly #list = new MoveList(this.#help, (word) => this.#queue(() => this.#makeWord(word)));
  #shown: { scene: Position; animator: Animator; hand: Hand } | undefined;
  /** The move whose position has not come yet. Input waits for that. */
  #pending: (Gesture & { word: string; count: number }) | undefined;
  #inputs: ((hand: Hand) => void)[] = [];
  #pointer: { id: number; point: Point } | undefined;

  /** Fills an element. It is empty until the first `show`. */
  constructor(element: HTMLElement) {
    super();
    this.#root.className = 'se-playing se-theme';
    this.#frame.className = 'se-frame';
    this.#frame.tabIndex = 0;
    this.#frame.setAttribute('role', 'application');
    this.#frame.setAttribute('aria-label', 'Puzzle board');
    this.#caption.className = 'se-caption';
    this.#caption.setAttribute('role', 'status');
    this.#root.append(this.#frame, this.#caption, this.#list.element);
    element.replaceChildren(this.#root);
    this.#frame.onkeydown = (event) => this.#onKey(event);
    this.#frame.onpointerdown = (event) => this.#onPress(event);
    this.#frame.onpointermove = this.#frame.onpointerup = (event) => this.#onPointer(event);
    this.#frame.onpointercancel = () => {
      this.#pointer = undefined;
      this.#queue((hand) => hand.cancel());
    };
  }

  /** After each event, call `show`; with the old scene if the move could not be made. */
  override addEventListener(
    type: 'move',
    listener: ((event: MoveEvent) => void) | EventListenerObject | null,
    options?: AddEventListenerOptions | boolean,
  ): void {
    super.addEventListener(type, listener as EventListener, options);
  }

  /** Takes the picture `position`. One move more or fewer than the last scene had is animated. */
  show(scene: Scene): void {
    if (!isPosition(scene)) throw new TypeError('a board needs the picture "position"');
    const { scene: old, animator, hand } = (this.#shown ??= this.#open(scene));
    const [move] = scene.moves;
    const pending = this.#pending;
    const isOwn = movesIn(scene) === pending?.count && move?.word === pending.word;
    const undone = !isOwn && leadsTo(scene, old) ? old.moves[0] : undefined;
    this.#shown.scene = scene;
    this.#pending = undefined;
    animator.forgetRest();
    if (undone) {
      animator.play(lastMotion(old, true));
    } else if (!isOwn && !leadsTo(old, scene)) {
      animator.settle();
    } else if (!isOwn || !pending.choice.tracks) {
      const miss = isOwn ? pending.miss : undefined;
      animator.play(miss ? landing(lastMotion(scene), miss) : lastMotion(scene));
    }
    const marked = undone && old.floor !== scene.floor ? undefined : (undone ?? move);
    animator.restAt(scene, marked?.tracks ?? [], undone !== undefined);
    hand.show(scene, isOwn);
    this.#list.show(scene);
    this.#help.textContent = keysOf(scene);
    this.#frame.setAttribute('aria-description', this.#help.textContent);
    this.#caption.textContent = undone?.undo ?? move?.name ?? '';
    this.#runInputs();
  }

  /** Marks a legal move and names it, until the next `show`. */
  hint(word: string | null): void {
    const choice = this.#shown?.scene.choices.find((it) => it.word === word);
    this.#shown?.hand.hint(choice);
    this.#caption.textContent = word === null ? '' : `Hint: ${choice?.name ?? word}`;
  }

  focus(): void {
    this.#frame.focus({ preventScroll: true });
  }

  destroy(): void {
    this.#shown?.animator.destroy();
    this.#root.remove();
  }

  #open(scene: Position) {
    const animator = new Animator(this.#frame, scene);
    const hand = new Hand(scene, animator, {
      make: (gesture) => this.#make(gesture),
      say: (text) => (this.#caption.textContent = text),
    });
    return { scene, animator, hand };
  }

  #makeWord(word: string): void {
    const choice = this.#shown?.scene.choices.find((it) => it.word === word);
    if (choice) this.#make({ choice });
  }

  /** A move that has tracks sets off at once, without waiting for the engine. */
  #make(gesture: Gesture): void {
    if (!this.#shown) return;
    const { scene, animator } = this.#shown;
    const { joined, word: own, name, tracks, seconds = 0 } = gesture.choice;
    const word = joined ?? own;
    this.#pending = { ...gesture, word, count: movesIn(scene) + (joined ? 0 : 1) };
    animator.forgetRest();
    if (tracks) {
      const from = gesture.time ?? 0;
      animator.play({ scene, pieces: piecesOf(scene), tracks, seconds, from, to: 1 });
    }
    // The owner may call `show` at once, and the input that made the move must end first.
    queueMicrotask(() => this.dispatchEvent(new MoveEvent(word, name, joined !== undefined)));
  }

  #queue(input: (hand: Hand) => void): void {
    this.#inputs.push(input);
    this.#runInputs();
  }

  #runInputs(): void {
    const hand = this.#shown?.hand;
    while (hand && !this.#pending && this.#inputs.length > 0) this.#inputs.shift()?.(hand);
  }

  #onKey(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const isOurs = ARROWS[key] !== undefined || /^(Enter|Escape|[^a-z:?])$/.test(key);
    if (!isOurs || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#queue((hand) => hand.key(key, shiftKey));
  }

  #onPress(event: PointerEvent): void {
    const view = this.#shown?.animator.view;
    if (event.button !== 0 || !view?.element.contains(event.target as Node)) return;
    // Two thumbs that take turns may be down at once.
    if (this.#pointer) this.#release(this.#pointer.point);
    const point = view.pointAt(event);
    this.#pointer = { id: event.pointerId, point };
    this.#frame.setPointerCapture(event.pointerId);
    this.#queue((hand) => hand.press(point));
  }

  #onPointer(event: PointerEvent): void {
    if (!this.#shown || event.pointerId !== this.#pointer?.id) return;
    const point = (this.#pointer.point = this.#shown.animator.view.pointAt(event));
    const drag = (hand: Hand) => {
      if (hand.drag(point)) this.#inputs.unshift(drag);
    };
    this.#queue(drag);
    if (event.type === 'pointerup') this.#release(point);
  }

  #release(point: Point): void {
    this.#pointer = undefined;
    this.#queue((hand) => hand.release(point));
  }
}
