import { dimensionsOf, varies, type Dimension } from '../../../app/analysis/compare/dimensions.ts';
import type { CompareRequest } from '../../../app/model/results/comparison.ts';
import type { Run } from '../../../app/model/results/run.ts';
import { call } from '../../state/bridge.ts';
import { Query } from '../../state/query.svelte.ts';

export type Mode = CompareRequest['by'];

export const MOST_RUNS = 50;

/** What is being compared. Choices that the runs do not offer fall back on the first that they do. */
export class CompareForm {
  mode = $state<Mode>('run');
  /** Undefined until the first are suggested. */
  runIds = $state.raw<string[]>();
  picked = $state({ device: '', axis: '', baseline: '', candidate: '' });

  readonly loaded = new Query(() => this.runIds && Promise.all(this.runIds.map((id) => call('run', id))));
  runs: Run[] = $derived(this.loaded.value ?? []);

  devices = $derived(
    this.runs
      .flatMap((run) => run.devices)
      .filter(({ id }, at, all) => all.findIndex((other) => other.id === id) === at),
  );
  device = $derived(this.devices.find(({ id }) => id === this.picked.device) ?? this.devices.at(0));

  /** Variant axes come first: they are the usual question. */
  axes: Dimension[] = $derived(
    this.runs
      .flatMap(({ workloads, results }) =>
        workloads.flatMap((workload) =>
          dimensionsOf(
            workload,
            results.filter((each) => each.workload === workload.id),
          ),
        ),
      )
      .filter((dimension) => dimension.axis && varies(dimension))
      .filter(({ id }, at, all) => all.findIndex((other) => other.id === id) === at)
      .toSorted((a, b) => Number(a.axis?.role === 'problem') - Number(b.axis?.role === 'problem')),
  );
  axis = $derived(this.axes.find(({ id }) => id === this.picked.axis) ?? this.axes.at(0));
  baseline = $derived(
    this.axis?.values.find((value) => String(value) === this.picked.baseline) ?? this.axis?.values[0],
  );
  /** Undefined means every other value. */
  candidate = $derived(
    this.axis?.values.find((value) => String(value) === this.picked.candidate && value !== this.baseline),
  );

  /** A lone run, or the newest, is given something to be compared with. */
  async open(given: string[]): Promise<void> {
    if (given.length > 1) this.runIds = given.slice(0, MOST_RUNS);
    else ({ by: this.mode, runs: this.runIds } = await call('suggestComparison', given.at(0) ?? null));
  }

  /** Null while there is nothing to compare. */
  request: CompareRequest | null = $derived.by(() => {
    const { mode, device, axis, baseline, candidate } = this;
    const runs = this.runs.map(({ id }) => id);
    if (mode === 'run') return runs.length > 1 ? { by: 'run', runs } : null;
    if (mode === 'device')
      return device && this.devices.length > 1 ? { by: 'device', runs, baseline: device.id } : null;
    return axis && baseline !== undefined ? { by: 'axis', runs, axis: axis.id, baseline, candidate } : null;
  });
}
