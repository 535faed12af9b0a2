/** The frame round every view: the navigation, the notice, and files dropped on the page. */
import type { ComponentChildren, ComponentType, VNode } from 'preact';
import { useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import { Deal } from './deal/deal';
import { Gallery } from './gallery/gallery';
import icon from './icon.svg';
import { useTask } from './parts/hooks';
import { Icon } from './parts/icon';
import { Play } from './play/play';
import { route, type Route } from './state/navigation';
import { messageOf, notice } from './state/notice';
import { openFile } from './text/draft';

const VIEWS = { gallery: 'Gallery', play: 'Play', deal: 'Deal', setup: 'Set up', text: 'Paste' };

export function App(): VNode {
  const current = route.value;
  const key = current?.view === 'gallery' ? current.view : current?.id;
  useEffect(acceptDroppedFiles, []);
  return (
    <>
      <header class="masthead">
        <a class="brand" href="#" aria-label="slidengine">
          <img src={icon} alt="" width="24" height="24" />
          <span>slidengine</span>
        </a>
        <nav aria-label="Playground">
          {Object.entries(VIEWS).map(([view, title]) => (
            <a href={`#${view}`} aria-current={view === current?.view ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <Main key={key}>{current ? <View route={current} /> : <p class="muted">Opening…</p>}</Main>
      <div role="alert">
        {notice.value && (
          <div class="notice">
            <p>{notice.value}</p>
            <button class="quiet" aria-label="Dismiss" onClick={() => (notice.value = '')}>
              <Icon name="close" />
            </button>
          </div>
        )}
      </div>
    </>
  );
}

function View({ route }: { route: Route }): VNode {
  switch (route.view) {
    case 'gallery':
      return <Gallery />;
    case 'play':
      return <Play game={route.game} mode={route.mode} />;
    case 'deal':
      return <Deal id={route.id} />;
    case 'setup':
      return <Lazy id={route.id} load={async () => (await import('./setup/setup')).Setup} />;
    case 'text':
      return <Lazy id={route.id} load={async () => (await import('./text/text')).Text} />;
  }
}

/** A view that is fetched when it is first shown. The text's editor outweighs the rest of the page. */
function Lazy({
  id,
  load,
}: {
  id: string;
  load: () => Promise<ComponentType<{ id: string }>>;
}): VNode {
  const { value: Loaded, error } = useTask(load, []);
  if (error) return <p class="callout bad">This view could not be loaded. {error}</p>;
  return Loaded ? <Loaded id={id} /> : <p class="muted">Opening…</p>;
}

/** A new view takes the focus, as a new page would. One that fails leaves the others usable. */
function Main({ children }: { children: ComponentChildren }): VNode {
  const element = useRef<HTMLElement>(null);
  const failure: unknown = useErrorBoundary()[0];
  useEffect(() => {
    const main = element.current;
    if (!main?.contains(document.activeElement)) main?.focus({ preventScroll: true });
  }, []);
  return (
    <main ref={element} tabIndex={-1}>
      {failure ? <p class="callout bad">This cannot be shown: {messageOf(failure)}</p> : children}
    </main>
  );
}

function acceptDroppedFiles(): void {
  for (const type of ['dragover', 'drop'] as const) {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation(); // The editor would read the file as UTF-8.
      const file = event.dataTransfer.files[0];
      if (type === 'drop' && file) openFile(file);
    };
    addEventListener(type, listener, { capture: true });
  }
}
