// A page with a board, and a mouse, a finger and keys to play on it.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { load, scene } from 'slidengine';
import { build } from 'vite';
import { serve } from '../../../tests/support/browser.js';

export const example = (name) =>
  readFileSync(join(import.meta.dirname, `../../../../../examples/${name}.yaml`), 'utf8');

export async function serveBoard() {
  const outDir = mkdtempSync(join(tmpdir(), 'slidengine-board-'));
  const options = { outDir, cssTarget: 'chrome123' };
  await build({ root: import.meta.dirname, configFile: false, logLevel: 'error', build: options });
  const server = await serve(outDir);
  return {
    url: server.url,
    close() {
      server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}

export class Visitor {
  /** The engine answers only once this has resolved. */
  gate = Promise.resolve();
  faults = [];

  static async open(browser, url, options) {
    const visitor = new Visitor();
    const page = (visitor.page = await browser.newPage(options));
    page.on('pageerror', (error) => visitor.faults.push(error.message));
    await page.exposeFunction('positionOf', async (puzzle) => {
      await visitor.gate;
      return JSON.stringify((visitor.scene = await scene(puzzle, { picture: 'position' })));
    });
    visitor.touch = options.hasTouch ? await page.context().newCDPSession(page) : undefined;
    await page.goto(url);
    return visitor;
  }

  async begin(text) {
    await this.page.evaluate(
      (puzzle) => {
        Object.assign(window.game, { puzzle, moves: [] });
        return window.game.show();
      },
      await load(text),
    );
  }

  /** Once the board has dealt with all input. */
  async moves() {
    await this.page.waitForFunction(() => window.game.asking === 0);
    return this.page.evaluate(() => window.game.moves.join(' '));
  }

  /** On the screen: a place's name, or that and an offset in cells. */
  pointOf(place) {
    const [name, dx = 0, dy = 0] = [place].flat();
    const { cells, places, pitch } = this.scene;
    const [x, y] = cells[places.indexOf(name)];
    return this.page.$$eval(
      '.se-view > svg',
      (lines, [x, y, dx, dy]) => {
        const line = lines.findLast((it) => it.viewBox.baseVal.x < x).querySelector('path');
        const point = new DOMPoint(x + dx, y + dy).matrixTransform(line.getScreenCTM());
        return { x: point.x, y: point.y };
      },
      [x, y, dx * pitch, dy * pitch],
    );
  }

  async #send(type, { x, y }) {
    if (this.touch) {
      const touchPoints = type === 'End' ? [] : [{ x, y }];
      await this.touch.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints });
    } else if (type === 'End') {
      await this.page.mouse.up();
    } else {
      await this.page.mouse.move(x, y);
      if (type === 'Start') await this.page.mouse.down();
    }
  }

  /** Presses at the first place and goes by way of the others. */
  async hold(...places) {
    const points = await Promise.all(places.map((place) => this.pointOf(place)));
    await this.#send('Start', points[0]);
    for (const [i, to] of points.slice(1).entries()) {
      const from = points[i];
      for (const share of [1 / 3, 2 / 3, 1]) {
        const at = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
        await this.#send('Move', at);
      }
    }
  }

  release() {
    return this.#send('End', {});
  }

  async drag(...places) {
    await this.hold(...places);
    await this.release();
  }

  async tap(...places) {
    for (const place of places) await this.drag(place);
  }

  async type(...keys) {
    await this.page.getByRole('application').focus();
    for (const key of keys) await this.page.keyboard.press(key);
  }
}
