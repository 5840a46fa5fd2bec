import { readdirSync, readFileSync } from 'node:fs';

/** Nanoseconds that this process's threads have run, and have stood ready while the cores did other work. */
function schedulerTotals(): { ran: number; waited: number } {
  const totals = { ran: 0, waited: 0 };
  try {
    for (const thread of readdirSync('/proc/self/task')) {
      const [ran, waited] = readFileSync(`/proc/self/task/${thread}/schedstat`, 'latin1').split(' ').map(Number);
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
