// The position and all its legal moves as text, for screen readers and keyboards.
import { openCells, pointOf, type Position } from './grips.js';

export function labelAt(scene: Position, cell: number): string {
  return scene.pieces[scene.board[cell] ?? 0]?.label ?? 'empty';
}

/** A line for each row, which begins with the name of its first place. */
function rowsOf(scene: Position): string[] {
  const rows = new Map<number, string>();
  for (const cell of openCells(scene)) {
    const [, y] = pointOf(scene, cell);
    const row = rows.get(y);
    const before = row === undefined ? `From ${scene.places[cell] ?? ''}:` : `${row},`;
    rows.set(y, `${before} ${labelAt(scene, cell)}`);
  }
  return [...rows.values()];
}

export class MoveList {
  readonly element = document.createElement('details');
  readonly #select = document.createElement('select');
  readonly #rows = document.createElement('p');
  #scene: Position | undefined;

  constructor(help: HTMLElement, onMove: (word: string) => void) {
    const summary = document.createElement('summary');
    const form = document.createElement('div');
    const button = document.createElement('button');
    summary.textContent = 'Keys, and the moves as text';
    button.textContent = 'Make the move';
    button.type = 'button';
    button.onclick = () => onMove(this.#select.value);
    this.#select.setAttribute('aria-label', 'Legal moves');
    form.append(this.#select, button);
    this.element.className = 'se-move-list';
    this.element.append(summary, help, form, this.#rows);
    this.element.ontoggle = () => this.#fill();
  }

  show(scene: Position): void {
    this.#scene = scene;
    this.#fill();
  }

  /** There may be thousands, so they are listed only while the list is open. */
  #fill(): void {
    if (!this.#scene || !this.element.open) return;
    this.#select.replaceChildren();
    for (const { word, name } of this.#scene.choices) {
      this.#select.add(new Option(name === word ? word : `${name} (${word})`, word));
    }
    this.#rows.textContent = rowsOf(this.#scene).join('\n');
  }
}
