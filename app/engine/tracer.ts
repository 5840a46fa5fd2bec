import type { Launch, Timestamps } from '../backends/backend.ts';
import { MAX_TRACED_COMMANDS, type Timeline, type TracedCommand } from '../model/results/timeline.ts';
import type { Plan } from '../plan/workload.ts';
import type { BoundCase } from './bound-case.ts';
import { commandCount, hasHostLoop, hostAction, type Leaf } from './commands.ts';
import { hasTimes } from './sampler.ts';

type Identity = Pick<TracedCommand, 'name' | 'kind' | 'lane'>;

interface Call extends Identity {
  called: bigint;
  returned: bigint;
  timestamps: Timestamps | null;
}

/** The device's times are not believed where they outlast the host's by more than this, and a millisecond. */
const CLOCK_TOLERANCE = 1.05;

function identify(leaf: Leaf, arrays: Plan['arrays']): Identity {
  switch (leaf.do) {
    case undefined:
      return { name: leaf.kernel, kind: 'kernel', lane: 'main' };
    case 'replay':
      return { name: `graph of ${commandCount(leaf.body)}`, kind: 'graph', lane: 'main' };
    case 'copy': {
      const kind = arrays[leaf.from]?.place ? 'upload' : arrays[leaf.to]?.place ? 'download' : 'copy';
      return { name: `${kind} ${kind === 'download' ? leaf.to : leaf.from}`, kind, lane: leaf.queue };
    }
    case 'fill':
      return { name: `fill ${leaf.array}`, kind: 'kernel', lane: 'main' };
    case 'read':
      return { name: `read ${leaf.array}`, kind: 'wait', lane: 'host' };
    case 'unmap':
      return { name: `unmap ${leaf.array}`, kind: 'upload', lane: 'main' };
    case 'map-for-reading':
    case 'map-for-overwriting':
      return { name: `map ${leaf.array}`, kind: 'download', lane: 'main' };
    case 'compute':
      return { name: leaf.name, kind: 'host', lane: 'host' };
    case 'compile':
      return { name: `compile and run ${leaf.step.kernel}`, kind: 'host', lane: 'host' };
    default:
      return { name: leaf.do.replace('-', ' '), kind: leaf.do === 'finish' ? 'wait' : 'host', lane: 'host' };
  }
}

/** The two clocks are aligned by the command that reached the device soonest after its call. */
function aligned(calls: Call[]): TracedCommand[] | null {
  const origin = calls[0].called;
  const lastQueued = { host: 0n, main: 0n, side: 0n };
  const known = calls.map(({ timestamps, lane }) => {
    const times = timestamps?.read();
    // For a map with nothing to do, NVIDIA's driver gives zeros, or the times of some earlier command.
    if (!times || !hasTimes(times) || (times.queued ?? 0n) < lastQueued[lane]) return undefined;
    lastQueued[lane] = times.queued ?? 0n;
    return times;
  });
  const lags = known.flatMap((each, at) => (each ? (each.queued || each.start) - calls[at].called : []));
  const offset = lags.reduce((least, lag) => (lag < least ? lag : least), lags[0]);
  const commands = calls.map(({ name, kind, lane, ...call }, at): TracedCommand => {
    const [called, returned] = [Number(call.called - origin), Number(call.returned - origin)];
    const onHost = { name, kind, lane, called, returned, queued: null, submitted: null };
    const device = known[at];
    if (!device) return { ...onHost, started: called, ended: lane === 'host' ? returned : called };
    const after = (earlier: number, time: bigint): number => Math.max(earlier, Number(time - offset - origin));
    const queued = device.queued ? after(called, device.queued) : null;
    const submitted = device.submitted ? after(queued ?? called, device.submitted) : null;
    const started = after(submitted ?? called, device.start);
    return { ...onHost, queued, submitted, started, ended: after(started, device.end) };
  });
  const latest = Number(process.hrtime.bigint() - origin) * CLOCK_TOLERANCE + 1e6;
  return commands.every(({ ended }) => ended <= latest) ? commands : null;
}

/**
 * Runs a sample with an event on each of its first commands. The first run goes on to the sample's end, since it is
 * checked; any other stops there. Null where the device's clock is of no use.
 */
export function trace(bound: BoundCase, { steps, arrays }: Plan, isFirstRun: boolean): Timeline | null {
  const calls: Call[] = [];
  const note = (identity: Identity, launch: Launch): void => {
    const called = process.hrtime.bigint();
    const timestamps = identity.lane !== 'host' && bound.hasClock ? launch.enqueueTimed() : null;
    if (!timestamps) launch.enqueue();
    calls.push({ called, returned: process.hrtime.bigint(), timestamps, ...identity });
  };
  let isPartial = commandCount(steps) > MAX_TRACED_COMMANDS;
  const watch = (leaf: Leaf, launch: Launch): Launch => {
    const identity = identify(leaf, arrays);
    return hostAction(() => {
      if (calls.length < MAX_TRACED_COMMANDS) note(identity, launch);
      // A loop that reads the device would never end without its launches.
      else if (isFirstRun || hasHostLoop(steps)) launch.enqueue();
      isPartial ||= calls.length === MAX_TRACED_COMMANDS && hasHostLoop(steps);
    });
  };
  try {
    bound.withLaunch(
      steps,
      (launch) => {
        launch.enqueue();
        if ((isPartial && isFirstRun) || calls.at(-1)?.kind === 'wait') bound.finish();
        else
          note(
            identify({ do: 'finish' }, arrays),
            hostAction(() => bound.finish()),
          );
      },
      { watch, isPaced: isFirstRun },
    );
    const commands = bound.hasClock ? aligned(calls) : null;
    return commands && { commands, isPartial, isFirstRun };
  } finally {
    for (const { timestamps } of calls) timestamps?.release();
  }
}

/** As many as fit in about two rounds' time, which may be none; but a plan that reads them gets a few at any cost. */
export function warmTimelines(
  bound: BoundCase,
  plan: Plan,
  prepare: () => void,
  sampleSeconds: number,
  roundSeconds: number,
): Timeline[] {
  const traced = hasHostLoop(plan.steps) ? 1 : Math.min(1, MAX_TRACED_COMMANDS / commandCount(plan.steps));
  const [least, most] = plan.breakdown ? [3, 15] : [0, 3];
  const count = Math.max(least, Math.min(most, Math.floor((2 * roundSeconds) / (sampleSeconds * traced))));
  return Array.from({ length: count }, () => {
    prepare();
    bound.finish();
    return trace(bound, plan, false);
  }).filter((timeline) => timeline !== null);
}
