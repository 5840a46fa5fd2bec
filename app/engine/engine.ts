import type { Launch, Session } from '../backends/backend.ts';
import { cacheBound, type Device } from '../model/device.ts';
import type { Plan } from '../workloads/workload.ts';
import { ArrayPool, arraysKey, requireRoom } from './array-pool.ts';
import { BoundCase } from './bound-case.ts';
import { createCacheFlush } from './cache-flush.ts';
import { involvesHost, stepsIn } from './commands.ts';
import { dataBytes } from './device-array.ts';
import { firstVisit } from './first-visit.ts';
import { ProgramCache } from './program-cache.ts';
import type { Facts, Round, Visit } from './protocol.ts';
import { References } from './references.ts';
import { LONG_SAMPLE_SECONDS, Sampler } from './sampler.ts';
import { outputsOf } from './save-outputs.ts';
import { workloadOf } from './workload-of.ts';

type Report = (facts: Facts) => void;

/** Builds, checks and samples cases on one device. */
export class Engine {
  private readonly session: Session;
  private readonly device: Device;
  private readonly programs: ProgramCache;
  private readonly pool: ArrayPool;
  private readonly references: References;
  private cacheFlush: Launch | undefined;

  constructor(session: Session, device: Device) {
    this.session = session;
    this.device = device;
    this.programs = new ProgramCache(session);
    this.pool = new ArrayPool(session, device);
    this.references = new References(session, device, this.programs, this.pool);
  }

  visit(visit: Visit, report: Report): Round {
    const { settled } = visit;
    const recipe = workloadOf(visit).prepare(visit.params, this.device, visit.firstVariant);
    report({ activity: 'building' });
    const built = this.programs.get(visit.source, recipe.options);
    if (!settled) report({ buildLog: built.program.log, buildSeconds: built.seconds });
    const plan = recipe.plan(built.program);
    requireRoom(plan.arrays, this.device);
    if (!settled) report(this.describe(plan, visit));
    const reference = this.references.outputsOf(settled ? undefined : plan.reference, report);

    report({ activity: 'filling its arrays' });
    const arrays = this.pool.provide(plan.arrays, { fresh: !settled });
    const flush = visit.flushCache ? (this.cacheFlush ??= createCacheFlush(this.session, this.device)) : null;
    const prepare = (): void => {
      for (const array of arrays.values()) array.restore();
      flush?.enqueue();
    };
    const shape = JSON.stringify(shapesOf(plan));
    const hasRun = built.launched.has(shape);
    built.launched.add(shape);

    report({ activity: 'running' });
    const bound = new BoundCase(this.session, built.program, arrays, report);
    const { repeats = 1 } = plan;
    const isHosted = involvesHost(plan.steps);
    const clock = isHosted ? 'host' : visit.clock;
    const { samples, ...rest } =
      settled && clock
        ? bound.withLaunch(plan.steps, (launch) => {
            const sampler = new Sampler(bound, launch, prepare);
            if (!hasRun || settled.sampleSeconds * repeats < LONG_SAMPLE_SECONDS) sampler.warmUp();
            return sampler.round(settled.samplesPerRound, clock);
          })
        : firstVisit(
            { built, plan, bound, prepare, reference, outputs: outputsOf(arrays) },
            { ...visit, clock },
            report,
          );
    return { samples: samples.map((seconds) => seconds / repeats), ...rest, involvesHost: isHosted };
  }

  /** For a simulator that watches each access: a guard zone would make an overrun look valid. */
  launchUnguarded(visit: Visit): void {
    const recipe = workloadOf(visit).prepare(visit.params, this.device);
    // An optimiser may remove the very access that is wrong.
    const { program } = this.programs.get(visit.source, [...recipe.options, '-cl-opt-disable']);
    const plan = recipe.plan(program);
    for (const spec of Object.values(plan.arrays)) spec.guards = 'none';
    requireRoom(plan.arrays, this.device);
    const arrays = this.pool.provide(plan.arrays, { fresh: true });
    new BoundCase(this.session, program, arrays, () => undefined).run(stepsIn(plan.steps));
  }

  releaseArrays(): void {
    this.pool.release();
  }

  private describe(plan: Plan, { flushCache }: Visit): Facts {
    const workingSet = Object.values(plan.arrays).reduce((total, spec) => total + dataBytes(spec), 0);
    const types = Object.values(plan.arrays).map(({ type }) => type);
    return {
      precision: types.includes('double') ? 'fp64' : types.includes('float') ? 'fp32' : undefined,
      bytes: plan.bytes,
      flops: plan.flops,
      rates: plan.rates,
      notes: plan.notes,
      launches: shapesOf(plan),
      fitsInCache: !flushCache && !plan.ignoresCache && workingSet <= cacheBound(this.device),
      arraysKey: arraysKey(plan.arrays),
    };
  }
}

function shapesOf({ steps }: Plan): Facts['launches'] {
  return stepsIn(steps).map(({ kernel, global, local }) => ({ kernel, global, local }));
}
