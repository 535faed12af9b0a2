/** The board that can be played, and the engine's scene of the position that it shows. */
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { call, type Puzzle, type Scene } from 'slidengine';
import { Board } from '../board/board';
import { useTask, type Outcome } from '../parts/hooks';
import { report } from '../state/notice';

/** A larger board would keep the page busy at every move. */
const MOST_CELLS = 40 * 40;

export interface Position {
  puzzle: Puzzle;
  /** The moves that lead to it. */
  moves: string[];
  scene: Scene;
  isSolved: boolean;
}

export function checkSize({ start, goal }: Puzzle): void {
  if ([start, goal].some((board) => board.flat().length > MOST_CELLS)) {
    throw new Error('a board of over 1,600 cells is not drawn here, but it can still be solved');
  }
}

export async function positionAfter(puzzle: Puzzle, moves: string[]): Promise<Position> {
  checkSize(puzzle);
  const { records, notes } = await call({
    command: 'render',
    puzzles: [{ ...puzzle, moves }],
    options: { picture: 'position' },
  });
  const { scene, result } = records[0] ?? {};
  if (!scene) throw new Error(notes[0]?.message ?? result?.reason ?? 'the board cannot be drawn');
  return { puzzle, moves, scene: scene as Scene, isSolved: result?.status === 'solved' };
}

/**
 * `moves` must be the same array for as long as the position is the same. If a later position of
 * the puzzle cannot be drawn, a notice says so, and play goes on from the one before.
 */
export function usePosition(puzzle: Puzzle, moves: string[]): Outcome<Position> {
  const last = useMemo<{ position?: Position }>(() => ({}), [puzzle]);
  return useTask(async () => {
    try {
      return (last.position = await positionAfter(puzzle, moves));
    } catch (error) {
      if (!last.position) throw error;
      report(error);
      return { ...last.position };
    }
  }, [puzzle, moves]);
}

/** A legal move as someone with the real puzzle would say it, such as "3 right". */
export function nameOf(word: string, { scene }: Position): string {
  return scene.choices?.find((choice) => choice.word === word)?.name ?? word;
}

interface Props {
  position: Position;
  /** Gets all the moves so far. The board waits for the position that they lead to. */
  onMove: (moves: string[]) => void;
  hint?: string;
  takesFocus?: boolean;
}

export function PlayableBoard(props: Props): VNode {
  const element = useRef<HTMLDivElement>(null);
  const board = useRef<Board | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    if (!element.current) return;
    const made = (board.current = new Board(element.current));
    made.addEventListener('move', ({ word, replaces }) => {
      const { position, onMove } = latest.current;
      onMove([...position.moves.slice(0, replaces ? -1 : undefined), word]);
    });
    if (props.takesFocus) made.focus();
    return () => made.destroy();
  }, [props.position.puzzle]);
  useLayoutEffect(() => board.current?.show(props.position.scene), [props.position]);
  useLayoutEffect(() => {
    if (props.hint !== undefined) board.current?.hint(props.hint);
  }, [props.position, props.hint]);
  return <div ref={element} />;
}
