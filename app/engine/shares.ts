// How a sample's time on the device divides among its kernels.
import { median } from '../analysis/statistics/statistics.ts';
import { releasing, type Launch, type Timestamps } from '../backends/backend.ts';
import { sum } from '../model/lists.ts';
import { clamp } from '../model/numbers.ts';
import type { Seconds } from '../model/results/result.ts';
import type { Plan, Step } from '../plan/workload.ts';
import type { BoundCase } from './bound-case.ts';
import { hostAction, isLaunch, launchShapes, type Leaf } from './commands.ts';
import type { Facts } from './protocol.ts';
import { hostSeconds, onClockOrHost, secondsOf } from './sampler.ts';

/** Drivers slow down with many live events. */
const MAX_EVENTS = 512;
const MAX_PASSES = 5;

type Times = Map<string, { launches: number; seconds: number }>;

/** One sample with every launch timed apart. It adds the kernels that it launches to `seen`. */
function timeEach(bound: BoundCase, { steps }: Plan, seen: Set<Step>, clock: Seconds['clock']): Times {
  const times: Times = new Map();
  const add = (name: string, taken: number): void => {
    const { launches = 0, seconds = 0 } = times.get(name) ?? {};
    times.set(name, { launches: launches + 1, seconds: seconds + taken });
  };
  const pending: (Timestamps & { name: string })[] = [];
  const collect = (): void => {
    bound.finish();
    for (const each of pending) add(each.name, secondsOf(each.read()));
    for (const each of pending.splice(0)) each.release();
  };
  const watch = (leaf: Leaf, launch: Launch): Launch => {
    if (!isLaunch(leaf)) return launch;
    if (leaf.do === undefined) seen.add(leaf);
    const name = leaf.do === undefined ? leaf.kernel : `(${leaf.do})`;
    if (clock === 'host')
      return hostAction(() => {
        bound.finish();
        const seconds = hostSeconds(() => (launch.enqueue(), bound.finish()));
        add(name, seconds);
      });
    return hostAction(() => pending.push({ ...launch.enqueueTimed(), name }) === MAX_EVENTS && collect());
  };
  releasing(pending, () => bound.withLaunch(steps, (launch) => (launch.enqueue(), collect()), { watch }));
  return times;
}

/** The events slow a sample, so these passes are apart from the timed ones: as many as fit in a round, and one at least. */
export function sharesOf(
  bound: BoundCase,
  plan: Plan,
  prepare: () => void,
  samplesInRound: number,
  clock: Seconds['clock'],
): Facts {
  const seen = new Set<Step>();
  const passes = onClockOrHost(clock, (used) =>
    Array.from({ length: clamp(samplesInRound, 1, MAX_PASSES) }, () => {
      prepare();
      return timeEach(bound, plan, seen, used);
    }),
  );
  const kernels = [...passes[0]].map(([name, { launches }]) => ({
    name,
    launches,
    seconds: median(passes.map((pass) => pass.get(name)?.seconds ?? 0)),
  }));
  const total = sum(kernels, ({ seconds }) => seconds);
  return {
    kernels: kernels.map((kernel) => ({ ...kernel, share: kernel.seconds / total })),
    // Only a run tells the sizes that depend on what was read.
    ...(plan.hasLoops && { launches: launchShapes([...seen], true) }),
  };
}
