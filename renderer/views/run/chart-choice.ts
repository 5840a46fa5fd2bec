import type { ChartOptions } from '../../../app/analysis/chart.ts';
import type { ChartChoice } from '../../../app/model/chart.ts';
import type { WorkloadInfo } from '../../../app/model/workload.ts';

/** What the user picked, as far as these results allow it; the suggestion fills in the rest. */
export function fitChoice(
  picked: Partial<ChartChoice>,
  suggested: ChartChoice,
  { kinds, dimensions, metrics }: ChartOptions,
  workload: WorkloadInfo,
): ChartChoice {
  const offered = (id: string | null | undefined): id is string => dimensions.some((each) => each.id === id);
  const kind = kinds.find((each) => each === picked.kind) ?? suggested.kind;
  const sizes = kind === 'lines' ? workload.axes.filter(({ isSize }) => isSize).map(({ id }) => id) : [];
  const x = [picked.x, ...sizes, suggested.x].find(offered) ?? dimensions[0].id;
  // Where x takes the series' dimension, the two trade places.
  const rivals = [picked.series, suggested.series, suggested.series && suggested.x];
  const series = picked.series === null ? null : (rivals.filter(offered).find((id) => id !== x) ?? null);
  return { kind, x, series, metric: metrics.find(({ id }) => id === picked.metric)?.id ?? suggested.metric };
}
