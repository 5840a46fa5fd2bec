import { median } from '../analysis/statistics.ts';
import type { Launch, Session } from '../backends/backend.ts';
import { cacheBound, type Device } from '../model/device.ts';
import { spanOf, type Timeline } from '../model/timeline.ts';
import type { HostArrays, Output, Plan } from '../workloads/workload.ts';
import { ArrayPool, arraysKey, requireRoom } from './array-pool.ts';
import { BoundCase } from './bound-case.ts';
import { createCacheFlush } from './cache-flush.ts';
import { involvesHost, stepsIn } from './commands.ts';
import { dataBytes } from './device-array.ts';
import { ProgramCache } from './program-cache.ts';
import { CHECKING, type Facts, type Round, type Visit } from './protocol.ts';
import { References } from './references.ts';
import { Sampler } from './sampler.ts';
import { outputsOf, saveOutputs } from './save-outputs.ts';
import { trace, warmTimelines } from './tracer.ts';
import { workloadOf } from './workload-of.ts';

const MAX_SAMPLES_PER_ROUND = 50;

/** A sample this long hides a cold start, so it needs no warm-up. */
const LONG_SAMPLE_SECONDS = 0.05;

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
    const sample = (take: (sampler: Sampler) => Round): Round =>
      bound.withLaunch(plan.steps, (launch) => take(new Sampler(bound, launch, prepare)));
    const perRepeat = (round: Round): Round => ({
      ...round,
      samples: round.samples.map((seconds) => seconds / repeats),
      involvesHost: isHosted,
    });
    if (settled && clock) {
      return perRepeat(
        sample((sampler) => {
          if (!hasRun || settled.sampleSeconds * repeats < LONG_SAMPLE_SECONDS) sampler.warmUp();
          return sampler.round(settled.samplesPerRound, clock);
        }),
      );
    }

    const started = performance.now();
    const firstTimeline = trace(bound, plan, true);
    const firstLaunch = (performance.now() - started) / 1000;
    report({ activity: CHECKING });
    // After a launch, since PoCL makes its machine code only then.
    const kernels = new Set(stepsIn(plan.steps).map(({ kernel }) => kernel));
    report({ details: { compiler: built.program.report([...kernels]) } });
    const examined = examine(plan, bound, reference, outputsOf(arrays), visit.saveOutputsTo);
    report({ ...examined, activity: 'running' });
    const round = sample((sampler) => this.firstRound(sampler, { ...visit, clock }));
    const seconds = median(round.samples);
    // Some runtimes finish compiling at the first launch.
    report({ buildSeconds: built.seconds + Math.max(0, firstLaunch - seconds) });
    if (firstTimeline && (isHosted || round.clock === 'device')) {
      const timelines = warmTimelines(bound, plan, prepare, seconds, visit.roundSeconds);
      report(withTimelines(examined, plan, timelines.length > 0 ? timelines : [firstTimeline]));
    }
    return perRepeat(round);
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

  private firstRound(sampler: Sampler, { roundSeconds, clock: known }: Visit): Round {
    const clock = known ?? sampler.chooseClock();
    const trial = sampler.round(1, clock);
    if (trial.samples[0] >= Math.max(LONG_SAMPLE_SECONDS, roundSeconds)) return trial;
    const secondsEach = sampler.warmUp();
    const count = Math.max(1, Math.min(MAX_SAMPLES_PER_ROUND, Math.round(roundSeconds / secondsEach)));
    return sampler.round(count, clock);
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

/** Checks what one sample left in the arrays, then runs the plan's simulation if it has one. */
function examine(plan: Plan, bound: BoundCase, reference: HostArrays, outputs: Output[], saveTo: string | null): Facts {
  // Before the check, since a wrong output is the one worth looking at.
  if (saveTo && !plan.simulate) saveOutputs(plan.outputs?.(bound) ?? outputs, saveTo);
  bound.requireIntactGuards();
  const checked = plan.check?.(bound, reference);
  const simulated = plan.simulate?.(bound);
  if (simulated) bound.requireIntactGuards();
  if (simulated && saveTo) saveOutputs(simulated.outputs, saveTo);
  return {
    checked: checked?.metrics !== undefined,
    metrics: { ...checked?.metrics, ...simulated?.metrics },
    notes: [...plan.notes, ...(checked?.notes ?? []), ...(simulated?.notes ?? [])],
    figures: simulated?.figures,
  };
}

/** Keeps the timeline of middling length, and adds what the plan reads from them all. */
function withTimelines({ metrics, notes = [] }: Facts, plan: Plan, timelines: Timeline[]): Facts {
  const timeline = timelines.toSorted((a, b) => spanOf(a) - spanOf(b))[(timelines.length - 1) >> 1];
  const stages = plan.breakdown?.(timelines);
  return {
    details: { timeline },
    metrics: { ...metrics, ...stages?.metrics },
    notes: [...notes, ...(stages?.notes ?? [])],
  };
}
