/** Node's worker. Its stop flag is a message on a port that it reads synchronously. */
import {
  type MessagePort,
  parentPort,
  receiveMessageOnPort,
  workerData,
} from 'node:worker_threads';
import type { Order } from './protocol.js';
import { serve } from './serve.js';

const stops = workerData as MessagePort;

/** Stops that came too late for earlier tasks are skipped. */
function isStopped(token: string): boolean {
  for (let stop; (stop = receiveMessageOnPort(stops));) {
    if (stop.message === token) return true;
  }
  return false;
}

const obey = serve((report) => parentPort?.postMessage(report), isStopped);
parentPort?.on('message', (order: Order) => void obey(order));
