import { varyingAxes } from '../model/axes.ts';
import { formatParams } from '../model/format.ts';
import type { Seconds } from '../model/result.ts';
import { DEFAULT_TIMEOUT_SECONDS, type Progress, type RunRequest } from '../model/run.ts';
import { hash32 } from '../workloads/random.ts';
import { DeviceProcess } from './device-process.ts';
import type { Target } from './devices.ts';
import type { Measurement } from './measurement.ts';
import { policyFor } from './policy.ts';

export interface RoundsObserver {
  starting(measurement: Measurement, progress: Progress): void;
  measured(measurement: Measurement): void;
}

export interface RoundsSettings {
  request: RunRequest;
  saveOutputsTo: string | null;
  signal: AbortSignal;
}

/** About how much of a run its first round takes, with all the building and checking. */
const FIRST_ROUND_SHARE = 0.5;

/** A new order each round, so that drift favours no case. Cases that share arrays stay together. */
export function orderForRound(open: Measurement[], round: number): Measurement[] {
  if (round === 1) return open;
  let draws = 0;
  const shuffled = <T>(items: Iterable<T>): T[] =>
    Array.from(items, (item) => ({ item, place: hash32(draws++, round) }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  return shuffled(Map.groupBy(open, ({ planned }) => planned.target).values())
    .flatMap((onDevice) => shuffled(Map.groupBy(onDevice, ({ arraysKey }) => arraysKey).values()))
    .flatMap((sharing) => shuffled(sharing));
}

/** Visits the cases one at a time, round after round, until each is done or the signal fires. */
export async function measureInRounds(
  all: Measurement[],
  settings: RoundsSettings,
  observer: RoundsObserver,
): Promise<void> {
  const { request, signal } = settings;
  const policy = policyFor(request.quick);
  const limits = { timeoutSeconds: request.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS, signal };
  const processes = new Map<Target, DeviceProcess>();
  // Kept here, since a device's process may be replaced in mid-run.
  const clocks = new Map<Target, Seconds['clock']>();
  let inUse: DeviceProcess | undefined;

  const visit = async (measurement: Measurement): Promise<void> => {
    const saveOutputsTo = measurement === all.at(-1) ? settings.saveOutputsTo : null;
    const order = measurement.nextVisit({
      flushCache: request.flushCache ?? false,
      roundSeconds: policy.roundSeconds,
      saveOutputsTo,
      clock: clocks.get(measurement.planned.target) ?? null,
    });
    if (!order) return observer.measured(measurement);

    const child = processes.get(measurement.planned.target) ?? new DeviceProcess();
    processes.set(measurement.planned.target, child);
    // Only one device at a time holds arrays: on CPU devices they are all host memory.
    if (inUse !== child) await inUse?.ask({ type: 'release' }, limits);
    inUse = child;

    const started = performance.now();
    const reply = await child.ask({ type: 'visit', visit: order }, limits, {
      onFacts: (facts) => measurement.learn(facts),
      onOutput: (text) => measurement.addOutput(text),
    });
    if (reply.type === 'round') clocks.set(measurement.planned.target, reply.round.clock);
    if (reply.type === 'round') measurement.addRound(reply.round, (performance.now() - started) / 1000, policy);
    else if (reply.type === 'failure' && reply.status !== 'cancelled') measurement.fail(reply.status, reply.message);
    else return;
    observer.measured(measurement);
  };

  const names = caseNames(all);
  const shareDone = ({ isDone, evidence: { samples } }: Measurement): number => {
    if (isDone || samples.length === 0) return Number(isDone);
    return FIRST_ROUND_SHARE + (1 - FIRST_ROUND_SHARE) * Math.min(0.95, samples.length / (policy.minRounds + 2));
  };
  let done = 0;
  try {
    for (let round = 1, open = all; open.length > 0; round++, open = open.filter(({ isDone }) => !isDone)) {
      for (const measurement of orderForRound(open, round)) {
        if (signal.aborted) return;
        const phase = round === 1 ? 'checking' : 'sampling';
        observer.starting(measurement, {
          phase,
          round,
          current: names[measurement.result.index],
          fraction: done / all.length,
        });
        const before = shareDone(measurement);
        await visit(measurement);
        done += shareDone(measurement) - before;
      }
    }
  } finally {
    await Promise.all([...processes.values()].map((child) => child.stop()));
  }
}

/** Each case by what tells it from the others of its workload. */
function caseNames(all: Measurement[]): string[] {
  const names: string[] = [];
  for (const [{ info }, group] of Map.groupBy(all, ({ planned }) => planned.workload)) {
    const results = group.map(({ result }) => result);
    const axes = varyingAxes(info.axes, results).map(({ id }) => id);
    for (const { index, params } of results) names[index] = formatParams(params, axes) || info.id;
  }
  return names;
}
