/** The package's entry point in Node, and Node's platform. */
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { MessageChannel, Worker } from 'node:worker_threads';
import { usePlatform } from './runtime.js';

export * from './index.js';

usePlatform({
  async compile() {
    return WebAssembly.compile(await readFile(new URL('./slidengine.wasm', import.meta.url)));
  },

  spawn(onReport, onCrash) {
    const { port1: stops, port2: workerData } = new MessageChannel();
    // A worker refuses some of the flags that it would inherit, such as --input-type.
    const options = { workerData, transferList: [workerData], execArgv: [] };
    const worker = new Worker(new URL('./node-worker.js', import.meta.url), options);
    worker.on('message', onReport).on('error', onCrash);
    return {
      send: (order) => worker.postMessage(order),
      newStopFlag() {
        const token = randomUUID();
        return { token, raise: () => stops.postMessage(token) };
      },
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },

  cores: availableParallelism,
});
