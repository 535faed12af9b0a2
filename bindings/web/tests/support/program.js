// The native program, as the reference for the module's answers and speed.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../../../', import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), 'slidengine-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder outside the checkout, which lasts as long as the process. */
export function scratchFolder() {
  return mkdtempSync(join(scratch, 'folder-'));
}

/** Runs it on one thread, with no cached tables, and returns its standard output. */
export function runProgram(words, input = '') {
  const { stdout, error } = spawnSync(join(ROOT, 'build/slidengine'), [...words, '--jobs', '1'], {
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: { ...process.env, SLIDENGINE_CACHE: scratchFolder() },
  });
  if (error) throw error;
  return stdout;
}

export function programRecords(words, input) {
  const lines = runProgram([...words, '--format', 'json'], input).split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
