import { Worker } from 'node:worker_threads';

/** A thread of its own, because an endless kernel blocks the main one inside the driver. */
const WATCH = `
  const parent = require('node:worker_threads').workerData;
  setInterval(() => {
    if (process.ppid !== parent) process.kill(-process.pid, 'SIGKILL');
  }, 250);
`;

/** Ends this process, and any compiler that it started, when its parent is gone for whatever reason. */
export function dieWithParent(parent: number): void {
  // Windows does it for us: Node puts its children in a job that closes with it.
  if (process.platform !== 'win32') new Worker(WATCH, { eval: true, workerData: parent }).unref();
}
