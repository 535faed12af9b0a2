/** Dealing a new puzzle of a chosen kind, size and difficulty. */
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { generate } from 'slidengine';
import { Choice } from '../parts/choice';
import { useTitle } from '../parts/hooks';
import { Picture } from '../parts/picture';
import { countOf, newGame, type Game } from '../state/game';
import { openGame } from '../state/navigation';
import { messageOf, sentence } from '../state/notice';
import { keep, recall, update } from '../state/storage';
import { KINDS, type Kind, type Size } from './kinds';
import './deal.css';

const LEVELS = {
  easy: 'Easy',
  medium: 'Medium',
  hard: 'Hard',
  shuffled: 'Shuffled',
  exact: 'Exactly…',
};

export interface Order {
  kind: keyof typeof KINDS;
  /** The title of one of the kind's sizes. */
  size: string;
  level: keyof typeof LEVELS;
  /** The length for the level `exact`, as it was typed. */
  exact: string;
}

const FIRST_ORDER: Order = { kind: 'tiles', size: '3×3', level: 'medium', exact: '20' };

/** What an order comes to. A size or level that its kind lacks gives way to the usual one. */
function settle(order: Order): { kind: Kind; size: Size; level: Order['level']; length?: number } {
  const kind: Kind = KINDS[order.kind];
  const size = kind.sizes.find(({ title }) => title === order.size) ?? kind.sizes[0];
  const level = order.level === 'shuffled' && !kind.canShuffle ? 'hard' : order.level;
  const [easy, medium, hard] = size.lengths;
  const length = { easy, medium, hard, shuffled: undefined, exact: Number(order.exact) }[level];
  return { kind, size, level, length };
}

async function deal(order: Order, signal: AbortSignal): Promise<Game> {
  const { kind, size, length } = settle(order);
  const plugin = size.options.like ? null : kind.plugin;
  const puzzle = await generate(plugin, { ...size.options, length, time: 30, signal });
  const game = newGame({ ...puzzle, name: `${kind.title}, ${size.title}` });
  return { ...game, help: kind.help, optimum: puzzle.expect?.length, order };
}

export function Deal({ id }: { id: string }): VNode {
  useTitle('Deal a puzzle');
  const saved = recall<Order>('deal', id) ?? keep('deal', id, FIRST_ORDER);
  const order = saved.value;
  const { kind, size, level, length } = settle(order);
  const kinds = Object.entries(KINDS).map(([name, { title, classic }]) => {
    const face = [<Picture classic={classic} />, title];
    return [name as Order['kind'], face] as const;
  });
  const levels = (Object.entries(LEVELS) as [Order['level'], string][]).filter(
    ([level]) => level !== 'shuffled' || kind.canShuffle,
  );
  return (
    <div class="deal stack">
      <h1>Deal a new puzzle</h1>
      <div class="kinds">
        <Choice
          label="Kind"
          options={kinds}
          value={order.kind}
          onChange={(kind) => update(saved, { kind })}
        />
      </div>
      <Choice
        label="Size"
        options={kind.sizes.map(({ title }) => [title, title] as const)}
        value={size.title}
        onChange={(size) => update(saved, { size })}
      />
      <Choice
        label="Difficulty"
        options={levels}
        value={level}
        onChange={(level) => update(saved, { level })}
      />
      {level === 'exact' ? (
        <label class="field">
          Moves in its shortest solution
          <input
            type="number"
            min="1"
            value={order.exact}
            onInput={(event) => update(saved, { exact: event.currentTarget.value })}
          />
        </label>
      ) : (
        <p class="muted">
          {length === undefined
            ? 'Any board that can be solved, drawn at random.'
            : `Its shortest solution will take ${countOf(length)}.`}
        </p>
      )}
      <DealButton order={order} title="Deal" />
    </div>
  );
}

/** Deals a puzzle and opens it. */
export function DealButton({ order, title }: { order: Order; title: string }): VNode {
  const [running, setRunning] = useState<AbortController>();
  const [failure, setFailure] = useState('');
  useEffect(() => () => running?.abort(), [running]);

  async function start(): Promise<void> {
    const controller = new AbortController();
    setRunning(controller);
    setFailure('');
    try {
      openGame(await deal(order, controller.signal));
    } catch (error) {
      if (controller.signal.aborted) return;
      setFailure(sentence(messageOf(error)));
      setRunning(undefined);
    }
  }

  return (
    <div class="row">
      <button
        class={running ? undefined : 'primary'}
        onClick={() => (running ? setRunning(undefined) : void start())}
      >
        {running ? 'Cancel' : title}
      </button>
      <p role="status" class={running ? 'busy' : failure ? 'callout bad' : undefined}>
        {running ? 'Dealing…' : failure}
      </p>
    </div>
  );
}
