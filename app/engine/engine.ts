import { median } from '../analysis/statistics.ts';
import type { Launch, Session } from '../backends/backend.ts';
import { cacheBound, type Device } from '../model/device.ts';
import type { Seconds } from '../model/result.ts';
import { findWorkload } from '../workloads/index.ts';
import { WrongResult, type Plan } from '../workloads/workload.ts';
import { ArrayPool, arraysKey, requireRoom } from './array-pool.ts';
import { createCacheFlush } from './cache-flush.ts';
import { dataBytes, type DeviceArray } from './device-array.ts';
import { ProgramCache } from './program-cache.ts';
import type { Facts, Round, Visit } from './protocol.ts';
import { hostSeconds, Sampler } from './sampler.ts';
import { saveOutputs } from './save-outputs.ts';

const MAX_SAMPLES_PER_ROUND = 50;

/** A sample this long hides a cold start, so later rounds skip the warm-up. */
const LONG_SAMPLE_SECONDS = 0.05;

type Arrays = Map<string, DeviceArray>;
type Report = (facts: Facts) => void;

function named(arrays: Arrays, name: string): DeviceArray {
  const array = arrays.get(name);
  if (!array) throw new Error(`The plan has no array "${name}".`);
  return array;
}

/** Builds, checks and samples cases on one device. */
export class Engine {
  private readonly session: Session;
  private readonly device: Device;
  private readonly programs: ProgramCache;
  private readonly pool: ArrayPool;
  private clock: Seconds['clock'] | undefined;
  private cacheFlush: Launch | undefined;

  constructor(session: Session, device: Device) {
    this.session = session;
    this.device = device;
    this.programs = new ProgramCache(session);
    this.pool = new ArrayPool(session, device);
  }

  visit(visit: Visit, report: Report): Round {
    const { settled } = visit;
    const recipe = findWorkload(visit.workload).prepare(visit.params, this.device);
    report({ activity: 'building' });
    const built = this.programs.get(visit.source, recipe.options);
    if (!settled) report({ buildLog: built.program.log, buildSeconds: built.seconds });
    const plan = recipe.plan(built.program);
    requireRoom(plan.arrays, this.device);
    if (!settled) report(this.describe(plan, visit));

    const launches: Launch[] = [];
    try {
      report({ activity: 'filling its arrays' });
      const arrays = this.pool.provide(plan.arrays, { fresh: !settled });
      for (const { kernel, args, global, local } of plan.steps) {
        const bound = args.map((arg) => (typeof arg === 'string' ? { memory: named(arrays, arg).memory } : arg));
        launches.push(built.program.bind(kernel, bound, global, local));
      }
      const flush = visit.flushCache ? (this.cacheFlush ??= createCacheFlush(this.session, this.device)) : null;
      const sampler = new Sampler(this.session, launches, () => {
        for (const array of arrays.values()) array.restore();
        flush?.enqueue();
      });

      report({ activity: 'running' });
      const shape = JSON.stringify(shapesOf(plan));
      const hasRun = built.launched.has(shape);
      built.launched.add(shape);
      if (settled) {
        if (!hasRun || settled.sampleSeconds < LONG_SAMPLE_SECONDS) sampler.warmUp();
        return { samples: sampler.sample(settled.samplesPerRound, settled.clock), clock: settled.clock };
      }

      const firstLaunch = hostSeconds(() => sampler.runOnce());
      if (visit.saveOutputsTo) saveOutputs(arrays, visit.saveOutputsTo);
      report({ activity: 'being checked' });
      report({ ...check(plan, arrays), activity: 'running' });
      const round = this.firstRound(sampler, visit);
      // Some runtimes finish compiling at the first launch.
      report({ buildSeconds: built.seconds + Math.max(0, firstLaunch - median(round.samples)) });
      return round;
    } finally {
      for (const launch of launches) launch.release();
    }
  }

  releaseArrays(): void {
    this.pool.release();
  }

  private firstRound(sampler: Sampler, { roundSeconds }: Visit): Round {
    const secondsEach = sampler.warmUp();
    const clock = (this.clock ??= sampler.chooseClock());
    const count = Math.max(1, Math.min(MAX_SAMPLES_PER_ROUND, Math.round(roundSeconds / secondsEach)));
    return { samples: sampler.sample(count, clock), clock };
  }

  private describe(plan: Plan, { flushCache }: Visit): Facts {
    const workingSet = Object.values(plan.arrays).reduce((total, spec) => total + dataBytes(spec), 0);
    return {
      bytes: plan.bytes,
      flops: plan.flops,
      notes: plan.notes,
      launches: shapesOf(plan),
      fitsInCache: !flushCache && workingSet <= cacheBound(this.device),
      arraysKey: arraysKey(plan.arrays),
    };
  }
}

function shapesOf({ steps }: Plan): Facts['launches'] {
  return steps.map(({ kernel, global, local }) => ({ kernel, global, local }));
}

function check(plan: Plan, arrays: Arrays): Facts {
  for (const [name, array] of arrays) {
    const index = array.firstOverrun();
    if (index !== null) throw new WrongResult(`The kernel wrote past the end of ${name}, at ${name}[${index}].`);
  }
  if (!plan.check) return { checked: false };
  return { checked: true, ...plan.check({ scan: (name, visit) => named(arrays, name).scan(visit) }) };
}
