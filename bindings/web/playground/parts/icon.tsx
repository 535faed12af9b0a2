import type { VNode } from 'preact';

const PATHS = {
  close: 'M6 6l12 12M18 6L6 18',
  edit: 'M4 20l1-4L16 5l3 3L8 19zM14 7l3 3',
  file: 'M12 15V4M8 8l4-4 4 4M5 15v5h14v-5',
  hint: 'M10 21h4M9.5 17.5h5V16c0-1.5 3.5-3 3.5-7A6 6 0 0 0 6 9c0 4 3.5 5.5 3.5 7z',
  redo: 'M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3',
  restart: 'M4 4v5h5M4.5 9A8 8 0 1 1 4.3 14',
  save: 'M12 4v11M8 11l4 4 4-4M5 16v4h14v-4',
  share: 'M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1',
  undo: 'M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3',
};

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
