import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { BoardView } from '../../../../formats/pictures/player/view.js';
import { useTask } from './hooks';

/** The start of one of the gallery's classics, as the engine drew it at build time. */
export function Picture({ classic }: { classic: string }): VNode {
  const element = useRef<HTMLDivElement>(null);
  const scene = useTask(() => import('virtual:scenes'), []).value?.default[classic];
  useLayoutEffect(() => {
    if (!scene || !element.current) return;
    const view = new BoardView(element.current, scene);
    view.drawStill(scene.start);
    return () => view.destroy();
  }, [scene]);
  return (
    <div class="picture" aria-hidden="true">
      <div ref={element} />
    </div>
  );
}
