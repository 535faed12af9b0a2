import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { drawGoal } from '../../../../formats/pictures/player/view.js';
import type { Position } from './position';

/** A small picture of the goal, above whatever else there is to say of the puzzle. */
export function Goal({
  position,
  children,
}: {
  position: Position;
  children?: ComponentChildren;
}): VNode {
  const { scene, puzzle } = position;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (element.current) drawGoal(element.current, scene);
  }, [scene.goal]);
  const rows = puzzle.goal.map((row) => row.join(' ')).join('; ');
  return (
    <section class={scene.row ? 'goal one-row' : 'goal'}>
      <h2>Goal</h2>
      <div role="img" aria-label={rows}>
        <div ref={element} aria-hidden="true" />
      </div>
      <div>{children}</div>
    </section>
  );
}
