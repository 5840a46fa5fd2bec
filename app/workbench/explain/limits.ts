// The limits that an explanation holds a case to. A few cases of `peak` measure them, since the history's may be of a poor
// width, and a low ceiling would say that there is nothing to gain. They make no run, since the user asked for none.
// They are kept for a day, or for minutes if other programs were running.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isContended } from '../../analysis/statistics/contention.ts';
import type { Limits } from '../../explain/diagnose/subject.ts';
import { workOf, type Observation } from '../../explain/observation.ts';
import type { DeviceCeilings, Roof } from '../../model/devices/ceilings.ts';
import { unlessThrown } from '../../model/errors.ts';
import { asList } from '../../model/lists.ts';
import type { TimedResult } from '../../model/results/result.ts';
import type { RunRequest } from '../../model/results/run.ts';
import { BANDWIDTH, FLOP_RATE } from '../../plan/metrics.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { sha256 } from '../../system/hash.ts';
import { peak } from '../../workloads/peak/peak.ts';
import { CEILING_CASES, type PeakTest } from '../../workloads/peak/tests.ts';
import type { Launcher } from '../devices/device-process.ts';
import type { Target } from '../devices/inventory.ts';
import { Measurement } from '../schedule/measurement.ts';
import { planRun } from '../schedule/planning.ts';
import { measureInRounds } from '../schedule/rounds.ts';

/** A rate or, for a launch, seconds; and until when it is trusted. */
type Kept = Partial<Record<PeakTest, { value: number; until: number }>>;

const KEPT_MS = { quiet: 24 * 3600 * 1000, busy: 5 * 60 * 1000 };
/** No device takes so long to start a kernel that a longer one would notice. */
const SHORT_SECONDS = 200e-6;

function testsFor(observation: Observation, { fitsInCache, seconds }: TimedResult): PeakTest[] {
  const hasDoubles = observation.kernels.some(({ work }) => work.some(({ counts }) => counts.fp64 > 0));
  const isShort = seconds.median / Math.max(1, observation.launches) < SHORT_SECONDS;
  const { bytes } = workOf(observation);
  return [
    'fp32',
    ...(bytes > 0 ? (['triad'] as const) : []),
    ...(hasDoubles ? (['fp64'] as const) : []),
    ...(fitsInCache && bytes > 0 ? (['cache'] as const) : []),
    ...(isShort ? (['launch', 'enqueue'] as const) : []),
  ];
}

export interface LimitsOrder {
  home: string;
  target: Target;
  launcher: Launcher;
  signal: AbortSignal;
  /** Those that the history has. */
  known: DeviceCeilings;
  onMeasuring(this: void): void;
}

export async function limitsFor(observation: Observation, result: TimedResult, order: LimitsOrder): Promise<Limits> {
  const { home, target, launcher, signal, known } = order;
  const { id, driver, computeUnits } = target.device;
  const path = join(home, 'cache', 'limits', `${sha256([id, driver, computeUnits].join())}.json`);
  const stored = unlessThrown(() => JSON.parse(readFileSync(path, 'utf8')) as Kept, {});
  const kept: Kept = Object.fromEntries(Object.entries(stored).filter(([, { until }]) => Date.now() < until));
  const roofOf = (test: PeakTest): Roof | undefined => CEILING_CASES.roofs[test];
  const missing = testsFor(observation, result).filter((test) => !kept[test]);

  if (missing.length > 0) {
    order.onMeasuring();
    const request: RunRequest = {
      sweeps: [{ workload: peak.info.id, axes: { test: missing } }],
      devices: [id],
      quick: true,
    };
    const measurements = planRun(request, { targets: [target], problems: [] }).cases.map(
      (each, at) => new Measurement(each, at),
    );
    await measureInRounds(measurements, { request, saving: null, launcher, signal }, { measured: () => undefined });
    for (const {
      result: { params, metrics, seconds },
    } of measurements) {
      const value = roofOf(params.test as PeakTest)
        ? (metrics[BANDWIDTH.id] ?? metrics[FLOP_RATE.id])
        : seconds?.median;
      // A launch always waits for a core, since its threads must wake.
      const isBusy = seconds && roofOf(params.test as PeakTest) && isContended(seconds);
      if (value && !signal.aborted)
        kept[params.test as PeakTest] = { value, until: Date.now() + KEPT_MS[isBusy ? 'busy' : 'quiet'] };
    }
    writeFileAtomically(path, JSON.stringify(kept));
  }
  const measured = Object.entries(kept).flatMap(([test, { value }]) =>
    asList(roofOf(test as PeakTest)).map(
      (roof) => [roof, { value: Math.max(value, known[roof]?.value ?? 0) }] as const,
    ),
  );
  const { launch, enqueue } = kept;
  return {
    ceilings: { ...known, ...Object.fromEntries(measured) },
    launchSeconds: launch && enqueue && { queued: enqueue.value, awaited: launch.value },
  };
}
