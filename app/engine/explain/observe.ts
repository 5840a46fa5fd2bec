// Runs a case plainly, and then with its instrumented copy in place of some launches.
import { dataBytes, product } from '../../arrays/elements.ts';
import { BuildError, OutOfMemory, releasing, type Session } from '../../backends/backend.ts';
import { partsOfName } from '../../c/templates.ts';
import { SourceError, tokenize } from '../../c/tokens.ts';
import type { Hardware } from '../../explain/hardware.ts';
import { Layout, LOG_WORDS } from '../../explain/log.ts';
import type { Observation, ObservedKernel } from '../../explain/observation.ts';
import { Places } from '../../explain/places.ts';
import { chooseLaunches } from '../../explain/sampling.ts';
import { KernelTally } from '../../explain/trace/kernel.ts';
import { countSites, LaunchTrace, type SiteCounts } from '../../explain/trace/launch.ts';
import { can, type Device } from '../../model/devices/device.ts';
import { Unsupported } from '../../model/errors.ts';
import { cached, distinctBy, sum } from '../../model/lists.ts';
import { usualGroup } from '../../plan/groups.ts';
import type { Plan, Recipe, Step } from '../../plan/workload.ts';
import { inPhase } from '../../system/phases.ts';
import type { BoundCase } from '../bound-case.ts';
import { involvesHost, launchShapes } from '../commands.ts';
import type { Digests } from '../digests.ts';
import type { BuiltProgram, ProgramCache } from '../program-cache.ts';
import { CHECKING, type Report } from '../protocol.ts';
import { buildCopy, type InstrumentedCopy } from './copy.ts';
import { runOnce, type Launched } from './launches.ts';
import { Outputs } from './outputs.ts';

export interface UntimedCase {
  session: Session;
  device: Device;
  programs: ProgramCache;
  digests: Digests;
  recipe: Recipe;
  built: BuiltProgram;
  plan: Plan;
  bound: BoundCase;
  /** Whether the arrays pass a check against expected values or a reference. */
  passesCheck(this: void): boolean;
}

const DRIVERS_GROUP =
  'The driver chooses the work-group. The model takes the widest of up to 256 work-items that divides the launch.';
/** Even where a case records many launches, each gets this part of the log. */
const LEAST_PART = 1 / 8;

export class Observer {
  private readonly subject: UntimedCase;
  private readonly hardware: Hardware;
  private readonly report: Report;
  private readonly places: Places;
  private readonly tallies = new Map<string, KernelTally>();

  constructor(subject: UntimedCase, hardware: Hardware, report: Report) {
    [this.subject, this.hardware, this.report] = [subject, hardware, report];
    this.places = new Places(subject.recipe.source, subject.recipe.origins?.());
  }

  observe(capability: number | undefined): Observation {
    const launched = this.runPlain();
    if (launched.kernels.length === 0)
      throw new Unsupported('The case launches no kernel of its program, so it has no lines to explain.');
    const unseen: Observation['unseen'] = launched.kernels.some((step) => !this.givenGroup(step))
      ? [{ text: DRIVERS_GROUP }]
      : [];
    let outputs: Observation['outputs'] = null;
    try {
      outputs = this.record(launched.kernels, capability);
    } catch (error) {
      if (
        error instanceof OutOfMemory ||
        !(error instanceof Unsupported || error instanceof SourceError || error instanceof BuildError)
      )
        throw error;
      this.tallies.clear();
      unseen.push({ text: `No access was observed. ${error.message}` });
    }
    const kernels = [...Map.groupBy(launched.kernels, ({ kernel }) => kernel).values()].map((steps) =>
      this.kernelOf(steps),
    );
    const places = kernels.flatMap((kernel) => [kernel, ...kernel.accesses, ...kernel.work, ...kernel.branches]);
    const passed = distinctBy(
      [...this.tallies.values()].flatMap((tally) => [...tally.unseen]),
      ([key]) => key,
    );
    const { repeats = 1 } = this.subject.plan;
    return {
      kernels,
      launches: launched.launches / repeats,
      waits: launched.waits / repeats,
      imageBytes:
        sum(launched.kernels, ({ args }) =>
          sum([...new Set(args)], (arg) => (this.specOf(arg)?.image ? (this.bytesOf(arg) ?? 0) : 0)),
        ) / repeats,
      outputs,
      isBrook: this.subject.recipe.origins !== undefined,
      unseen: [...unseen, ...passed.map(([, each]) => each)],
      sources: this.places.sources(new Set(places.map(({ file }) => file))),
    };
  }

  private runPlain(): Launched {
    const { bound, plan, programs, recipe } = this.subject;
    this.report({ activity: 'running' });
    if (!plan.keepsState) return runOnce(bound, plan.steps);
    const fresh = programs.rebuild(recipe.source, recipe.options);
    return releasing([fresh], () => runOnce(bound.withProgram(fresh), plan.steps));
  }

  private record(launched: Step[], capability: number | undefined): Observation['outputs'] {
    const { session, programs, recipe, bound, digests, plan, passesCheck } = this.subject;
    const outputs = new Outputs(bound.arrays, digests);
    const steps = [...new Set(launched)].map((step) => ({ ...step, local: this.groupOf(step) }));
    const build = (): InstrumentedCopy => {
      this.report({ activity: 'building the instrumented copy' });
      return buildCopy(session, programs, { ...recipe, capability, places: this.places, steps });
    };
    const chosen = chooseLaunches(launched);
    const held = [build()];
    return releasing(held, () => {
      const crowded = this.pass(held[0], chosen);
      this.report({ activity: CHECKING });
      const agreement = outputs.compare(() => this.runPlain(), passesCheck);
      if (crowded.size === 0) return agreement;
      if (plan.keepsState) held.unshift(build());
      this.pass(held[0], new Map([...chosen].filter(([at]) => crowded.has(at))), crowded);
      return agreement;
    });
  }

  /** Gives the counts of the launches that had too little room, which a further pass makes for them. */
  private pass(
    copy: InstrumentedCopy,
    chosen: Map<number, number>,
    earlier?: Map<number, SiteCounts>,
  ): Map<number, SiteCounts> {
    const { session, bound, plan, device } = this.subject;
    const { sites, log } = copy;
    const instrumented = bound.withProgram(copy.program);
    // Where a program holds data, all launches must be of one build. An empty log records nothing.
    const isWhole = plan.keepsState || (can(device, 'constant-arrays') && involvesHost(plan.steps));
    const crowded = new Map<number, SiteCounts>();
    let dirtyBytes = log.bytes;
    const clear = (): void => {
      if (dirtyBytes > 0) session.fill(log, dirtyBytes, 0);
      dirtyBytes = 0;
    };
    runOnce(isWhole ? instrumented : bound, plan.steps, (step, at, plain) => {
      const weight = chosen.get(at);
      if (weight === undefined) return (isWhole && clear(), plain.enqueue());
      const local = this.groupOf(step);
      const words = Math.floor(LOG_WORDS * Math.max(LEAST_PART, 1 / chosen.size));
      const size = {
        groups: product(step.global) / product(local),
        groupSize: product(local),
        siteCount: sites.length,
        words,
      };
      const layout = new Layout(size, earlier?.get(at)?.most);
      const recorded = new Uint32Array(layout.words);
      this.report({ activity: 'running the instrumented copy' });
      clear();
      log.write(0, layout.header());
      dirtyBytes = recorded.byteLength;
      inPhase('observing', () => instrumented.withLaunch([{ ...step, local }], (launch) => (launch.enqueue(), log.read(0, recorded))));
      this.report({ activity: CHECKING });
      const counts = earlier?.get(at) ?? countSites(layout, recorded);
      if (!earlier && !counts.isComplete) crowded.set(at, counts);
      else {
        const { hardware } = this;
        const trace = inPhase('modelling', () => new LaunchTrace(layout, recorded, counts, {
          sites,
          hardware,
          argumentBytes: step.args.map((arg) => this.bytesOf(arg)),
        }));
        const tally = cached(this.tallies, step.kernel, () => this.newTally(step.kernel, copy));
        tally.add({
          trace,
          counts,
          weight: weight / (plan.repeats ?? 1),
          isThinned: layout.isThinned,
          sectorBytes: hardware.sectorBytes,
        });
      }
      this.report({ activity: 'running' });
    });
    return crowded;
  }

  private kernelOf(steps: Step[]): ObservedKernel {
    const typical = steps.toSorted((a, b) => product(a.global) - product(b.global))[steps.length >> 1];
    const { kernel: name, global } = typical;
    const groupSize = product(this.groupOf(typical));
    const tally = this.tallies.get(name) ?? this.newTally(name);
    return {
      name,
      ...tally.observed,
      launches: steps.length,
      groups: product(global) / groupSize,
      groupSize,
      localBytes: this.subject.built.program.localBytes(name) + (launchShapes([typical])[0].sharedBytes ?? 0),
      items: sum(steps, (step) => product(step.global)) / (this.subject.plan.repeats ?? 1),
    };
  }

  /** Without a copy, a kernel's place is where the source first names it. */
  private newTally(kernel: string, copy?: InstrumentedCopy): KernelTally {
    const name = partsOfName(kernel)?.base.replace(/.*::/, '') ?? kernel;
    const position =
      copy?.kernels[name] ?? tokenize(this.subject.recipe.source).find(({ text }) => text === name)?.place;
    return new KernelTally(kernel, position ?? { line: 1, column: 1 }, copy?.sites ?? [], this.places);
  }

  private givenGroup({ kernel, local, global }: Step): number[] | undefined {
    return local ?? this.subject.built.program.requiredGroup(kernel)?.slice(0, global.length);
  }

  private groupOf(step: Step): number[] {
    return this.givenGroup(step) ?? usualGroup(step.global, this.subject.built.program.maxGroupSize(step.kernel));
  }

  private specOf(arg: Step['args'][number]): Plan['arrays'][string] | undefined {
    return typeof arg === 'string' ? this.subject.bound.arrays.get(arg)?.spec : undefined;
  }

  private bytesOf(arg: Step['args'][number]): number | undefined {
    const spec = this.specOf(arg);
    return spec && dataBytes(spec);
  }
}
