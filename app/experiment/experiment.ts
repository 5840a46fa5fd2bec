import type { Device } from '../model/device.ts';
import { isKernelPath } from '../model/experiment.ts';
import { formatParams } from '../model/format.ts';
import type { AxisValues, Params, WorkloadInfo } from '../model/workload.ts';
import { product } from '../workloads/elements.ts';
import type { Built, Plan, Recipe, Snapshot, Workload } from '../workloads/workload.ts';
import { isArray } from './arguments.ts';
import { bindProgram, type BoundProgram } from './bind.ts';
import { Builder, type Build } from './build.ts';
import { expectationsOf, preflightExpectations, runChecks, type Checks } from './checks.ts';
import { DataFiles } from './data/data-file.ts';
import { ExperimentDocument } from './document.ts';
import type { Files } from './files.ts';
import { infoOf } from './info.ts';
import { requireGroups, requireWithinLimits, unevenGroups } from './limits.ts';
import { mistake } from './mistake.ts';
import { preflight } from './preflight.ts';
import { programOf, type CaseProgram } from './program.ts';
import { propose } from './propose.ts';
import { SpecReader } from './reader.ts';
import { Settings } from './settings.ts';
import { scanKernels } from './source/scan.ts';

type Which = 'main' | 'reference';

const VARIANT_ADVICE = 'If an axis is meant to change the answer, say so with roles: { NAME: problem }.';
const UNCHECKED =
  'Not checked: there is no expect, no reference and no earlier variant of this problem. If an axis changes only how the answer is found, say roles: { NAME: variant }.';

/** A user's experiment file, or a bare kernel with proposed arguments, as a workload. */
export class Experiment implements Workload {
  readonly info: WorkloadInfo;
  readonly snapshot: Snapshot;
  readonly document: ExperimentDocument;
  /** What was guessed for a bare kernel. */
  readonly assumptions: string[];
  readonly allows: (params: Params) => boolean;
  readonly conditions: NonNullable<Workload['conditions']>;
  private readonly settings: Settings;
  private readonly reader: SpecReader;
  private readonly builders: Record<Which, Builder>;
  private readonly data: DataFiles;

  constructor(files: Files) {
    const { file } = files.snapshot;
    const proposal = isKernelPath(file) ? propose(files) : null;
    this.snapshot = files.snapshot;
    this.assumptions = proposal?.assumptions ?? [];
    this.document = new ExperimentDocument(file, proposal?.text ?? files.text(file), proposal !== null);
    this.settings = new Settings(this.document);
    this.reader = new SpecReader(this.document);
    this.data = new DataFiles(files);
    this.conditions = this.settings.conditions();
    this.allows = (params) => this.conditions.every((condition) => condition.holds(params));
    const { source, reference, args = {} } = this.document.spec;
    const main = new Builder(this.reader, this.settings, files, source, ['source']);
    const own =
      reference?.source && new Builder(this.reader, this.settings, files, reference.source, ['reference', 'source']);
    this.builders = { main, reference: own || main };
    const parameters = main
      .texts()
      .flatMap((text) => scanKernels(text))
      .flatMap((kernel) => kernel.parameters);
    const implicit = parameters.filter(({ kind, name }) => kind === 'value' && !Object.hasOwn(args, name));
    this.info = infoOf(
      this.document,
      this.settings,
      implicit.map(({ name }) => name),
    );
  }

  defaults(): AxisValues {
    return Object.fromEntries(this.info.axes.map(({ id, choices }) => [id, choices]));
  }

  noCases(): Error {
    return mistake(
      this.document.placeOf(['where'], true),
      'These conditions allow none of the chosen values. Loosen one, or choose other values.',
    );
  }

  buildOf(params: Params): Build {
    return this.builders.main.buildFor(this.settings.namesFor(params));
  }

  caseOf(params: Params, which: Which = 'main'): { program: CaseProgram; build: Build } {
    const names = this.settings.namesFor(params);
    const build = this.builders[which].buildFor(names, { usedOnly: which === 'reference' });
    return { program: programOf(this.reader, names.scope, which), build };
  }

  validate(params: Params): void {
    const { reference, kernel = '', source } = this.document.spec;
    const { program, build } = this.caseOf(params);
    // Where the kernel changes from case to case, an argument may be meant for another.
    const isVaried = program.scope.has(kernel) || kernel.includes('${') || /\.mako\b/.test(String(source));
    const arrays = preflight(program, build, this.data, { isVaried });
    if (arrays) expectationsOf(this.reader, program, arrays, this.data);
    else preflightExpectations(this.reader, program, this.data);
    this.amounts(program);
    if (reference) {
      const other = this.caseOf(params, 'reference');
      preflight(other.program, other.build, this.data);
    }
    // In a sweep, a work-group that does not fit is one case's result.
    if (this.info.axes.some(({ choices }) => choices.length > 1)) return;
    for (const launch of program.launches) {
      const uneven = product(launch.local ?? []) <= product(launch.global) && unevenGroups(launch);
      if (uneven) throw mistake(launch.places.local, uneven);
    }
  }

  estimate(params: Params, device: Device): { sample: number; data: number } {
    const program = programOf(this.reader, this.settings.namesFor(params).scope);
    const elements = [...program.args.values()]
      .filter(isArray)
      .reduce((total, { shape }) => total + product(shape ?? []), 0);
    const { bytes, flops } = this.amounts(program);
    const work = Math.max(bytes ?? 4 * elements * program.repeat, flops ?? 0);
    return { sample: work / (device.kind === 'cpu' ? 10e9 : 300e9), data: elements * 20e-9 };
  }

  prepare(params: Params, device: Device, firstVariant?: Params): Recipe {
    const { program, build } = this.caseOf(params);
    requireGroups(program.launches, device);
    return {
      ...build,
      plan: (built) => {
        const bound = this.bind(program, built, device);
        const expectations = expectationsOf(this.reader, program, bound.arrays, this.data);
        const hasAnswers = [...expectations.values()].some(({ read }) => read);
        const { reference, other } = this.comparison(params, device, hasAnswers ? undefined : firstVariant);
        const checks = { arrays: bound.arrays, expectations, other, whyUnchecked: UNCHECKED };
        return {
          ...planOf(bound, program),
          ...this.amounts(program),
          notes: this.assumptions.length > 0 ? [`Arguments were guessed. ${this.assumptions.join(' ')}`] : [],
          reference,
          check: (arrays, outputs) => runChecks(checks, arrays, outputs),
        };
      },
    };
  }

  private comparison(
    params: Params,
    device: Device,
    firstVariant?: Params,
  ): Pick<Plan, 'reference'> & Pick<Checks, 'other'> {
    const recipe = ({ program, build }: ReturnType<Experiment['caseOf']>): Recipe => ({
      ...build,
      plan: (built) => planOf(this.bind(program, built, device), program),
    });
    if (this.document.spec.reference)
      return { reference: recipe(this.caseOf(params, 'reference')), other: { origin: 'the reference kernel' } };
    if (!firstVariant) return { other: null };
    const differing = Object.keys(params).filter((id) => params[id] !== firstVariant[id]);
    const origin = `the first variant (${formatParams(firstVariant, differing)})`;
    return { reference: recipe(this.caseOf(firstVariant)), other: { origin, advice: VARIANT_ADVICE } };
  }

  private bind(program: CaseProgram, built: Built, device: Device): BoundProgram {
    const bound = bindProgram(program, built, this.data);
    requireWithinLimits(bound, built, device);
    return bound;
  }

  private amounts({ scope }: CaseProgram): Pick<Plan, 'bytes' | 'flops'> {
    const [bytes, flops] = (['bytes', 'flops'] as const).map((key) => {
      const given = this.document.spec[key];
      return given === undefined ? null : this.reader.formula(given, [key]).amount(scope);
    });
    return { bytes, flops };
  }
}

function planOf({ arrays, steps }: BoundProgram, { repeat }: CaseProgram): Plan {
  return {
    arrays,
    steps: Array.from({ length: repeat }, () => steps).flat(),
    bytes: null,
    flops: null,
    notes: [],
    check: null,
  };
}
