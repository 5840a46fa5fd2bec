import { closeSync, openSync, readdirSync, readSync } from 'node:fs';
import { cached } from '../model/lists.ts';

/** By thread. They stay open, since opening them takes as long as a round of a short kernel. */
const files = new Map<string, number>();
const text = Buffer.alloc(128);

/** Nanoseconds that this process's threads have run, and have stood ready while the cores did other work. */
function schedulerTotals(): { ran: number; waited: number } {
  const totals = { ran: 0, waited: 0 };
  try {
    const threads = readdirSync('/proc/self/task');
    for (const [thread, file] of files) if (!threads.includes(thread) && files.delete(thread)) closeSync(file);
    for (const thread of threads) {
      const file = cached(files, thread, () => openSync(`/proc/self/task/${thread}/schedstat`, 'r'));
      const [ran, waited] = text
        .toString('latin1', 0, readSync(file, text, 0, text.length, 0))
        .split(' ')
        .map(Number);
      totals.ran += ran;
      totals.waited += waited;
    }
  } catch {
    // Only Linux tells, and a thread may end between the listing and the reading.
  }
  return totals;
}

/** Also gives how long the work waited for a core, as a multiple of how long it had one. */
export function withContention<T>(work: () => T): { outcome: T; contention: number } {
  const before = schedulerTotals();
  const outcome = work();
  const after = schedulerTotals();
  const [ran, waited] = [after.ran - before.ran, after.waited - before.waited];
  return { outcome, contention: ran > 0 && waited > 0 ? waited / ran : 0 };
}
