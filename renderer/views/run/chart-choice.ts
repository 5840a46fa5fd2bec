import { dimensionsOf, varies } from '../../../app/analysis/compare/dimensions.ts';
import type { ChartChoice } from '../../../app/model/chart.ts';
import { isTimed, type Result } from '../../../app/model/results/result.ts';
import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';
import { suggestChart, type ChartOptions } from '../../../app/present/charts/chart.ts';
import { SERIES_COLOUR_COUNT } from '../../../app/present/charts/palette.ts';

/** What the user picked, as far as these results allow it; the suggestion fills in the rest. */
export function fitChoice(
  picked: Partial<ChartChoice>,
  { kinds, metrics }: ChartOptions,
  workload: WorkloadInfo,
  results: Result[],
): ChartChoice {
  const suggested = suggestChart(workload, results);
  const dimensions = dimensionsOf(workload, results.filter(isTimed)).filter(varies);
  const named = (id: string | null | undefined) => dimensions.find((each) => each.id === id);
  const kind = kinds.find((each) => each === picked.kind) ?? suggested.kind;

  const size = kind === 'lines' ? dimensions.find(({ axis }) => axis?.isSize) : undefined;
  const x = (named(picked.x) ?? size)?.id ?? suggested.x;

  // Where x takes the suggested series, the two trade places. Colours must not repeat unasked.
  const fallbacks = [named(suggested.series), suggested.series ? named(suggested.x) : undefined].filter(
    (each) => each && (kind === 'heatmap' || each.values.length <= SERIES_COLOUR_COUNT),
  );
  const series =
    picked.series === null ? undefined : [named(picked.series), ...fallbacks].find((each) => each && each.id !== x);
  const metric = metrics.find(({ id }) => id === picked.metric)?.id ?? suggested.metric;
  return { kind, x, series: series?.id ?? null, metric };
}
