/** Setting a board up by hand: its start, its goal and its rules. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { validate, type Board, type Draft } from 'slidengine';
import { Choice } from '../parts/choice';
import { useTask, useTitle } from '../parts/hooks';
import { Icon } from '../parts/icon';
import { Unsolvable } from '../parts/unsolvable';
import { newGame } from '../state/game';
import { openGame } from '../state/navigation';
import { keep, recall, update } from '../state/storage';
import { openAsText } from '../text/draft';
import { Grid } from './grid';
import { KINDS, type Kind, type Side } from './kinds';
import {
  EMPTY,
  fill,
  labelAt,
  mapCells,
  piecesOf,
  widthOf,
  type Cell,
  type Layout,
} from './layout';
import './setup.css';

type KindName = keyof typeof KINDS;

interface Sketch {
  kind: KindName;
  side: Side;
  /** Each kind keeps its own boards. */
  layouts: Partial<Record<KindName, Layout>>;
}

const FIRST_SKETCH: Sketch = { kind: 'tiles', side: 'start', layouts: {} };
const KIND_OPTIONS = Object.entries(KINDS).map(
  ([name, { title }]) => [name as KindName, title] as const,
);
const SIDES = [
  ['start', 'Start'],
  ['goal', 'Goal'],
] as const;

export function Setup({ id }: { id: string }): VNode {
  useTitle('Set up a board');
  const saved = recall<Sketch>('setup', id) ?? keep('setup', id, FIRST_SKETCH);
  const sketch = saved.value;
  const [earlier, setEarlier] = useState<Sketch[]>([]);
  const [toolTitle, setToolTitle] = useState('');

  const { side } = sketch;
  const kind: Kind = KINDS[sketch.kind];
  const layout = sketch.layouts[sketch.kind] ?? kind.first;
  const [width, height] = [widthOf(layout.start), layout.start.length];
  const tools = kind.tools(side, layout);
  const tool = tools.find(({ title }) => title === toolTitle) ?? tools[0];

  function change(part: Partial<Layout>): void {
    const next = { ...layout, ...part };
    next.goal = kind.mendGoal?.(next.start, next.goal) ?? next.goal;
    setEarlier([...earlier, sketch]);
    update(saved, { layouts: { ...sketch.layouts, [sketch.kind]: next } });
  }

  function edit(from: Cell, to: Cell): void {
    const board = tool?.edit(layout[side], from, to) ?? layout[side];
    change({
      [side]: mapCells(board, (label, cell) => (kind.isSite?.(cell) === false ? EMPTY : label)),
    });
  }

  function resize(width: number, height: number): void {
    const padded = (board: Board): Board => fill(width, height, (cell) => labelAt(board, cell));
    const start = kind.reset?.(width, height);
    const goal = start && (kind.mendGoal?.(start, []) ?? start);
    change({ start: start ?? padded(layout.start), goal: goal ?? padded(layout.goal) });
  }

  function undo(): void {
    saved.value = earlier.at(-1) ?? sketch;
    setEarlier(earlier.slice(0, -1));
  }

  function flip(id: string, isOn: boolean): void {
    const others = layout.switches.filter((other) => other !== id);
    change({ switches: isOn ? [...others, id] : others });
  }

  return (
    <div class="setup split">
      <div class="head stack">
        <h1>Set up a board</h1>
        <div class="shape">
          <label class="field">
            Kind
            <select
              value={sketch.kind}
              onChange={(event) => update(saved, { kind: event.currentTarget.value as KindName })}
            >
              {KIND_OPTIONS.map(([name, title]) => (
                <option value={name}>{title}</option>
              ))}
            </select>
          </label>
          <Size
            label="Columns"
            value={width}
            most={kind.limits[0]}
            onChange={(n) => resize(n, height)}
          />
          <Size
            label="Rows"
            value={height}
            most={kind.limits[1]}
            onChange={(n) => resize(width, n)}
          />
        </div>
      </div>
      <div class="stage stack">
        <div class="row spread">
          <Choice
            label="Board"
            options={SIDES}
            value={side}
            onChange={(side) => update(saved, { side })}
          />
          <button class="quiet" aria-disabled={earlier.length === 0} onClick={undo}>
            <Icon name="undo" /> Undo
          </button>
        </div>
        {tools.length > 1 && (
          <Choice
            label="Tool"
            options={tools.map(({ title }) => [title, title] as const)}
            value={tool?.title}
            onChange={setToolTitle}
          />
        )}
        {tool && (
          <Grid
            key={`${sketch.kind} ${side} ${width} ${height} ${tool.title}`}
            board={layout[side]}
            kind={kind}
            tool={tool}
            label={`The ${side}`}
            onDrag={edit}
          />
        )}
        <p class="muted">
          {tool?.help} <span class="keys">Enter taps, and Shift with the arrows drags.</span>
        </p>
      </div>
      <div class="panel stack">
        {kind.switches.map(({ id, title }) => (
          <label class="switch">
            <input
              type="checkbox"
              checked={layout.switches.includes(id)}
              onChange={(event) => flip(id, event.currentTarget.checked)}
            />
            {title}
          </label>
        ))}
        <Check kind={kind} layout={layout} />
      </div>
    </div>
  );
}

interface SizeProps {
  label: string;
  value: number;
  most: number;
  onChange: (value: number) => void;
}

function Size({ label, value, most, onChange }: SizeProps): VNode | null {
  return most === 1 ? null : (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(Number(event.currentTarget.value))}>
        {Array.from({ length: most - 1 }, (_, i) => (
          <option value={i + 2}>{i + 2}</option>
        ))}
      </select>
    </label>
  );
}

/** What the engine makes of the boards, and the ways on from here. */
function Check({ kind, layout }: { kind: Kind; layout: Layout }): VNode {
  const {
    value: verdict,
    error,
    isPending,
  } = useTask(() => validate(draftOf(kind, layout)), [layout]);
  const puzzle = isPending ? undefined : verdict?.puzzle;
  return (
    <>
      <div role="status">
        {error && <p class="callout bad">{error}</p>}
        {verdict && piecesOf(layout.goal).length === 0 && (
          <p class="callout warn">The goal is empty. Choose Goal, and place a piece in it.</p>
        )}
        {verdict?.status === 'unsolvable' && <Unsolvable reason={verdict.reason} />}
      </div>
      <div class="row">
        <button
          class="primary"
          disabled={!puzzle}
          onClick={() => puzzle && openGame(newGame(puzzle))}
        >
          Play
        </button>
        <button disabled={!puzzle} onClick={() => puzzle && openGame(newGame(puzzle), 'solve')}>
          Solve
        </button>
        <button class="quiet" disabled={!puzzle} onClick={() => puzzle && openAsText(puzzle)}>
          Edit as text
        </button>
      </div>
    </>
  );
}

function draftOf(kind: Kind, { start, goal, switches }: Layout): Draft {
  const rules = { ...kind.rules };
  for (const { id, rules: more } of kind.switches) {
    if (switches.includes(id)) Object.assign(rules, more);
  }
  return { puzzle: kind.plugin, name: kind.title, start, goal, rules };
}
