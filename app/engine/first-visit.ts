import { median } from '../analysis/statistics.ts';
import { spanOf, type Timeline } from '../model/timeline.ts';
import type { HostArrays, Output, Plan } from '../workloads/workload.ts';
import type { BoundCase } from './bound-case.ts';
import { involvesHost, stepsIn } from './commands.ts';
import type { BuiltProgram } from './program-cache.ts';
import { CHECKING, type Facts, type Round, type Visit } from './protocol.ts';
import { LONG_SAMPLE_SECONDS, Sampler } from './sampler.ts';
import { saveOutputs } from './save-outputs.ts';
import { trace, warmTimelines } from './tracer.ts';

const MAX_SAMPLES_PER_ROUND = 50;

/** A case that is built, with its arrays freshly filled. */
interface ReadyCase {
  built: BuiltProgram;
  plan: Plan;
  bound: BoundCase;
  /** Enqueues what must precede each sample. */
  prepare: () => void;
  reference: HostArrays;
  outputs: Output[];
}

/** Runs the case once and checks it, takes its first round, then traces it. */
export function firstVisit(ready: ReadyCase, visit: Visit, report: (facts: Facts) => void): Round {
  const { built, plan, bound, prepare } = ready;
  const started = performance.now();
  const firstTimeline = trace(bound, plan, true);
  const firstLaunch = (performance.now() - started) / 1000;
  report({ activity: CHECKING });
  // After a launch, since PoCL makes its machine code only then.
  const kernels = new Set(stepsIn(plan.steps).map(({ kernel }) => kernel));
  report({ details: { compiler: built.program.report([...kernels]) } });
  const examined = examine(ready, visit.saveOutputsTo);
  report({ ...examined, activity: 'running' });

  const round = bound.withLaunch(plan.steps, (launch) => firstRound(new Sampler(bound, launch, prepare), visit));
  const seconds = median(round.samples);
  // Some runtimes finish compiling at the first launch.
  report({ buildSeconds: built.seconds + Math.max(0, firstLaunch - seconds) });
  if (firstTimeline && (round.clock === 'device' || involvesHost(plan.steps))) {
    const timelines = warmTimelines(bound, plan, prepare, seconds, visit.roundSeconds);
    report(withTimelines(examined, plan, timelines.length > 0 ? timelines : [firstTimeline]));
  }
  return round;
}

function firstRound(sampler: Sampler, { roundSeconds, clock: known }: Visit): Round {
  const clock = known ?? sampler.chooseClock();
  const trial = sampler.round(1, clock);
  if (trial.samples[0] >= Math.max(LONG_SAMPLE_SECONDS, roundSeconds)) return trial;
  const secondsEach = sampler.warmUp();
  const count = Math.max(1, Math.min(MAX_SAMPLES_PER_ROUND, Math.round(roundSeconds / secondsEach)));
  return sampler.round(count, clock);
}

/** Checks what one sample left in the arrays, then runs the plan's simulation if it has one. */
function examine({ plan, bound, reference, outputs }: ReadyCase, saveTo: string | null): Facts {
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
