import { Worker } from 'node:worker_threads';
import { removeTemporary } from '../system/clean-up.ts';

/** Names the folder that holds this process's temporary files and nothing else. */
export const SCRATCH_VARIABLE = 'WEIR_DEVICE_SCRATCH';

/** A thread of its own, because an endless kernel blocks the main one inside the driver. */
const WATCH = `
  const { parent, scratch } = require('node:worker_threads').workerData;
  setInterval(() => {
    if (process.ppid === parent) return;
    try {
      if (scratch) require('node:fs').rmSync(scratch, { recursive: true, force: true });
    } finally {
      process.kill(-process.pid, 'SIGKILL');
    }
  }, 250);
`;

/** Ends this process, and any compiler that it started, when its parent is gone for whatever reason. */
export function dieWithParent(parent: number): void {
  // Windows does it for us: Node puts its children in a job that closes with it.
  if (process.platform === 'win32') return;
  const scratch = process.env[SCRATCH_VARIABLE];
  new Worker(WATCH, { eval: true, workerData: { parent, scratch } }).unref();
  // An idle process ends by itself as its parent's pipe closes, before the thread looks.
  if (scratch) process.on('exit', () => removeTemporary(scratch));
}
