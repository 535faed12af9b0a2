/** A browser's worker. See browser.ts for the stop flag. */
import type { Order } from './protocol.js';
import { serve } from './serve.js';

function canRead(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** A content security policy may forbid all such reads, which must not pass for a stop. */
let isForbidden = false;

function isStopped(url: string): boolean {
  if (isForbidden || canRead(url)) return false;
  const control = URL.createObjectURL(new Blob());
  isForbidden = !canRead(control);
  URL.revokeObjectURL(control);
  return !isForbidden;
}

const obey = serve((report) => postMessage(report), isStopped);
addEventListener('message', (event: MessageEvent<Order>) => void obey(event.data));
