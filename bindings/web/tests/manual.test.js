// Each example in the manual prints what its comments say.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

const manual = readFileSync(new URL('../../../docs/web.md', import.meta.url), 'utf8');
const examples = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
assert.ok(examples.length > 0);

for (const [i, code] of examples.entries()) {
  test(`example ${i + 1}`, () => {
    const expected = [...code.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join('');
    const options = {
      cwd: new URL('.', import.meta.url),
      input: code,
      encoding: 'utf8',
      timeout: 300_000,
    };
    assert.equal(execFileSync(process.execPath, ['--input-type=module'], options), expected);
  });
}
