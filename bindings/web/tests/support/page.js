// A plain page beside the built module, which a test's own code then imports.
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, scratchFolder } from './program.js';

/** Returns a folder to serve. In its page, `await import('./dist/index.js')` gives the module. */
export function moduleSite(head = '') {
  const folder = scratchFolder();
  symlinkSync(join(ROOT, 'bindings/web/dist'), join(folder, 'dist'));
  writeFileSync(
    join(folder, 'index.html'),
    `<!doctype html><link rel="icon" href="data:,">${head}`,
  );
  return folder;
}
