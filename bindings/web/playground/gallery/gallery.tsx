import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useTitle } from '../parts/hooks';
import { Picture } from '../parts/picture';
import { countOf } from '../state/game';
import { openText, STARTERS } from '../text/draft';
import { classicGame } from './classics';
import { SECTIONS, type Classic } from './list';
import './gallery.css';

export function Gallery(): VNode {
  useTitle('Puzzles to play and solve');
  useEffect(acceptPaste, []);
  return (
    <div class="gallery">
      <div class="intro">
        <h1>Play a puzzle. Find the fewest moves.</h1>
        <p>
          Pick a classic, <a href="#text">paste your own board</a> or{' '}
          <a href="#setup">set one up by hand</a>. It all runs in your browser.
        </p>
      </div>
      {SECTIONS.map(({ title, classics }, i) => (
        <section>
          <h2 class={i === 0 ? 'unseen' : undefined}>{title}</h2>
          <ul class={i === 0 ? 'cards featured' : 'cards'}>
            {classics.map((classic) => (
              <Card classic={classic} />
            ))}
          </ul>
        </section>
      ))}
      <section class="invent">
        <h2>Invent a puzzle</h2>
        <p class="muted">Write its moves in a few lines, and play it as you type.</p>
        <button onClick={() => openText(STARTERS.rewrite)}>Start from an example</button>
      </section>
    </div>
  );
}

function Card({ classic }: { classic: Classic }): VNode {
  const { puzzle, optimum } = classicGame(classic);
  return (
    <li>
      <a class="card" href={`#classic/${classic.id}`}>
        <Picture classic={classic.id} />
        <h3>{puzzle.name}</h3>
        <p>{classic.help}</p>
        <small>{optimum === undefined ? 'Can it be done?' : countOf(optimum)}</small>
      </a>
    </li>
  );
}

/** A board can be pasted without first finding the editor. */
function acceptPaste(): () => void {
  const listener = (event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData('text/plain');
    if (text?.trim()) openText(text);
  };
  document.addEventListener('paste', listener);
  return () => document.removeEventListener('paste', listener);
}
