/** The player, which steps through a list of moves. */
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { scene, type Puzzle, type Waste } from 'slidengine';
import { Player } from '../../../../formats/pictures/player/player.js';
import { useTask } from '../parts/hooks';
import { checkSize } from './position';

interface Props {
  puzzle: Puzzle;
  /** The same array for as long as the moves are the same. */
  moves: string[];
  /** How many moves are shown as made. */
  at: number;
  onSeek: (at: number) => void;
  /** The moves to strike out. */
  wasted?: Waste[];
}

export function Replay({ puzzle, moves, at, onSeek, wasted }: Props): VNode {
  const element = useRef<HTMLDivElement>(null);
  const player = useRef<Player | undefined>(undefined);
  const seek = useRef(onSeek);
  seek.current = onSeek;
  const { value, error } = useTask(async () => {
    checkSize(puzzle);
    return scene({ ...puzzle, moves });
  }, [puzzle, moves]);

  useLayoutEffect(() => {
    if (!value || !element.current) return;
    const made = new Player(element.current, value, {
      move: at,
      goal: false,
      keys: document,
      wasted: wasted?.map(({ step }) => step),
    });
    made.addEventListener('change', () => seek.current(made.move));
    player.current = made;
    return () => {
      made.destroy();
      player.current = undefined;
    };
  }, [value, wasted]);
  useLayoutEffect(() => {
    if (player.current?.move !== at) player.current?.seek(at);
  }, [at]);
  return (
    <>
      <div ref={element} />
      {error && <p class="callout warn">{error}</p>}
    </>
  );
}
