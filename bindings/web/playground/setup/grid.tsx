/** A board to draw on, by pointer or keys. It reports drags, and changes nothing itself. */
import type { CSSProperties, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Board } from 'slidengine';
import type { Kind, Tool } from './kinds';
import {
  EMPTY,
  HERO,
  isBetween,
  isPiece,
  isSame,
  labelAt,
  WALL,
  widthOf,
  type Cell,
} from './layout';

const ARROWS: Record<string, Cell> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const NAMES: Record<string, string> = { [EMPTY]: 'empty', [WALL]: 'wall', [HERO]: 'hero' };
const FACES: Record<string, string> = { [EMPTY]: '', [WALL]: '', [HERO]: '★' };
const HUES = [75, 240, 165, 340, 100, 290, 200];

interface Props {
  board: Board;
  kind: Kind;
  tool: Tool;
  label: string;
  onDrag: (from: Cell, to: Cell) => void;
}

export function Grid({ board, kind, tool, label, onDrag }: Props): VNode {
  const element = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<Cell>({ x: 0, y: 0 });
  const [anchor, setAnchor] = useState<Cell>(); // where the drag in hand began
  const [chosen, setChosen] = useState<Cell>(); // the first of two taps
  const isSite = (cell: Cell): boolean =>
    board[cell.y]?.[cell.x] !== undefined && (kind.isSite?.(cell) ?? true);

  function moveCursor(cell: Cell): void {
    setCursor(cell);
    element.current?.querySelector<HTMLElement>(`[data-cell="${cell.x},${cell.y}"]`)?.focus();
  }

  function finish(from: Cell, to: Cell): void {
    const isTap = isSame(from, to);
    const waits = isTap && tool.needsTwoCells && !chosen;
    setAnchor(undefined);
    setChosen(waits ? to : undefined);
    if (!waits) onDrag(isTap ? (chosen ?? from) : from, to);
  }

  function onPointerDown(event: PointerEvent): void {
    const cell = cellUnder(event);
    if (!cell || event.button !== 0) return;
    element.current?.setPointerCapture(event.pointerId);
    setAnchor(cell);
    moveCursor(cell);
  }

  function onPointerMove(event: PointerEvent): void {
    const cell = anchor && event.buttons ? cellUnder(event) : undefined;
    if (cell && !isSame(cell, cursor)) moveCursor(cell);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (step) {
      const next = { x: cursor.x + step.x, y: cursor.y + step.y };
      // On a triangular lattice, every other cell is no site.
      const target = [0, step.x || 1, -1].map((dx) => ({ ...next, x: next.x + dx })).find(isSite);
      if (event.shiftKey && !anchor) setAnchor(cursor);
      if (target) moveCursor(target);
    } else if (event.key === 'Escape') {
      setAnchor(undefined);
      setChosen(undefined);
    } else {
      return;
    }
    event.preventDefault();
  }

  const isCarrying = anchor && tool.carries?.(labelAt(board, anchor));
  const shown = anchor && !isSame(anchor, cursor) ? tool.edit(board, anchor, cursor) : board;
  const isLit = (cell: Cell): boolean =>
    anchor
      ? isBetween(cell, isCarrying ? cursor : anchor, cursor)
      : !!chosen && isSame(cell, chosen);

  const isLabelled = (content: string, { x, y }: Cell): boolean =>
    kind.look !== 'blocks' || shown.flat().indexOf(content) === y * widthOf(shown) + x;

  const size = { '--columns': widthOf(board), '--rows': board.length };
  const shape = board.length === 1 ? 'one-row' : kind.isSite ? 'triangular' : '';
  return (
    <div
      ref={element}
      class={`grid ${kind.look} ${shape}`}
      style={size}
      role="group"
      aria-label={label}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={(event) => anchor && finish(anchor, cellUnder(event) ?? cursor)}
      onPointerCancel={() => setAnchor(undefined)}
      onKeyDown={onKeyDown}
      onKeyUp={(event) => event.key === 'Shift' && anchor && finish(anchor, cursor)}
    >
      {shown.flatMap((row, y) =>
        row.map((content, x) => {
          const cell = { x, y };
          return (
            isSite(cell) && (
              <button
                data-cell={`${x},${y}`}
                class={NAMES[content] ?? 'piece'}
                style={styleOf(shown, kind, cell)}
                tabIndex={isSame(cell, cursor) ? 0 : -1}
                aria-label={`${NAMES[content] ?? content}, row ${y + 1}, column ${x + 1}`}
                aria-pressed={isLit(cell)}
                onFocus={() => setCursor(cell)}
                // A pointer's click goes to the grid, which has captured it. This one is a key's.
                onClick={(event) => event.detail === 0 && finish(cell, cell)}
              >
                <span>{isLabelled(content, cell) && (FACES[content] ?? content)}</span>
              </button>
            )
          );
        }),
      )}
    </div>
  );
}

function cellUnder({ clientX, clientY }: PointerEvent): Cell | undefined {
  const button = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-cell]');
  const [x, y] = button?.dataset.cell?.split(',').map(Number) ?? [];
  return x === undefined || y === undefined ? undefined : { x, y };
}

/** A cell's place and hue, and the sides on which it joins the rest of its block. */
function styleOf(board: Board, kind: Kind, { x, y }: Cell): CSSProperties {
  const label = labelAt(board, { x, y });
  const group =
    kind.look === 'tiles'
      ? Math.floor((Number(label) - 1) / widthOf(board))
      : kind.look === 'coins'
        ? Number(label === 'o')
        : label.charCodeAt(0);
  const isOpen = (dx: number, dy: number): number =>
    Number(
      kind.look !== 'blocks' ||
        !isPiece(label) ||
        labelAt(board, { x: x + dx, y: y + dy }) !== label,
    );
  return {
    '--x': x + 1,
    '--hue': HUES[group % HUES.length] ?? 0,
    '--chroma': kind.look === 'coins' && label === 'o' ? 0.03 : 0.12,
    '--top': isOpen(0, -1),
    '--right': isOpen(1, 0),
    '--bottom': isOpen(0, 1),
    '--left': isOpen(-1, 0),
  };
}
