// Chromium and a static server, for every test and benchmark that drives a page.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Starts the browser that CHROMIUM names, or else the `chromium` on the PATH. */
export function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/**
 * Serves a folder on a free local port, as a plain web host would. `url` ends in a slash, and
 * `sent` lists the path and size of each response.
 */
export async function serve(folder, { gzip = false, types = TYPES } = {}) {
  const sent = [];
  const compressed = new Map();
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.replace(/\/$/, '/index.html');
    let body = await readFile(join(folder, path)).catch(() => null);
    if (body === null) {
      response.writeHead(404).end();
      return;
    }
    if (gzip) {
      body = compressed.get(path) ?? gzipSync(body);
      compressed.set(path, body);
      response.setHeader('content-encoding', 'gzip');
    }
    sent.push({ path, bytes: body.length });
    response.setHeader('content-type', types[extname(path)] ?? 'application/octet-stream');
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    sent,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
