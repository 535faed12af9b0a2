/** The platform of browsers. Bundlers find the two files by the form of these `new URL()`s. */
import type { Platform, StopFlag } from './platform.js';
import type { Report } from './protocol.js';

/**
 * Shared memory needs special headers from the host. But the table of blob URLs is shared too: the
 * worker reads one with a synchronous request, which fails once the page has revoked it.
 */
function newStopFlag(): StopFlag {
  const token = URL.createObjectURL(new Blob());
  return { token, raise: () => URL.revokeObjectURL(token) };
}

export const browser: Platform = {
  async compile() {
    const response = await fetch(new URL('./slidengine.wasm', import.meta.url));
    if (!response.ok) throw new Error(`status ${response.status} for ${response.url}`);
    // Streaming needs this type, which not every host sends.
    return response.headers.get('content-type') === 'application/wasm'
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer());
  },

  spawn(onReport, onCrash) {
    const worker = new Worker(new URL('./browser-worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = (event: MessageEvent<Report>) => onReport(event.data);
    worker.onerror = (event) => {
      event.preventDefault();
      onCrash(event.message || 'its worker could not be loaded');
    };
    return {
      send: (order) => worker.postMessage(order),
      newStopFlag,
      terminate: () => worker.terminate(),
    };
  },

  cores: () => navigator.hardwareConcurrency,
};
