// A visitor to the built playground, which is served from a sub-folder with no special headers.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { deflateSync } from 'node:zlib';
import { launchChromium, serve } from '../../tests/support/browser.js';

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const browser = await launchChromium();
const server = await serve(fileURLToPath(new URL('..', import.meta.url)));
const HOME = `${server.url}dist/`;
after(async () => {
  await browser.close();
  server.close();
});

/** A link, made as the manual says. */
export function linkTo(log) {
  return `#play/1/${deflateSync(JSON.stringify(log)).toString('base64url')}`;
}

/** A test with a fresh profile. It fails on any uncaught error, or any request to another place. */
export function visit(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(90_000);
    const faults = [];
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on('response', (response) => {
      if (
        !response
          .url()
          .replace(/^blob:.*/, HOME)
          .startsWith(HOME)
      )
        faults.push(response.url());
    });
    try {
      await body(new Visitor(await context.newPage()));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

class Visitor {
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole('textbox', { name: 'Puzzle text' });
    this.board = page.getByRole('application', { name: 'Puzzle board' });
  }

  open(fragment = '') {
    return this.page.goto(HOME + fragment);
  }

  press(name) {
    return this.page.getByRole('button', { name, exact: true }).first().click();
  }

  follow(name) {
    return this.page.getByRole('navigation').getByRole('link', { name }).click();
  }

  choose(name) {
    return this.page.getByRole('radio', { name, exact: true }).check();
  }

  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits for the count of moves. */
  hasMade(count) {
    return this.page.locator('.count strong', { hasText: new RegExp(`^${count}$`) }).waitFor();
  }

  /** Presses arrow keys on the board, as in "Up Left". */
  async slide(directions) {
    for (const direction of directions.split(' ')) await this.board.press(`Arrow${direction}`);
  }

  async drag(from, to) {
    await from.hover();
    await this.page.mouse.down();
    await to.hover();
    await this.page.mouse.up();
  }

  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.press(name)]);
    const chunks = await (await file.createReadStream()).toArray();
    return { name: file.suggestedFilename(), text: Buffer.concat(chunks).toString() };
  }
}
