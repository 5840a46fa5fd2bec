// Which chart of a run's results to draw: what is on offer, what is suggested, and what the user's picks come to.
import { DEVICE_DIMENSION, dimensionsOf, varies, type Dimension } from '../../analysis/compare/dimensions.ts';
import { headlineOf, metricsOf } from '../../model/results/metrics.ts';
import { isTimed, type Result } from '../../model/results/result.ts';
import type { Metric, WorkloadInfo } from '../../model/workloads/workload.ts';
import { PICKER, type KindName } from './any-chart.ts';
import { SERIES_COLOUR_COUNT } from './palette.ts';

/** `x` and `series` name an axis or `device`. */
export interface ChartChoice {
  kind: KindName;
  x: string;
  series: string | null;
  metric: string;
}

export interface ChartOptions {
  dimensions: Dimension[];
  metrics: Metric[];
  kinds: KindName[];
}

/** What is worth offering for these results. No list is ever empty. */
export function chartOptions(workload: WorkloadInfo, results: Result[]): ChartOptions {
  const all = dimensionsOf(workload, results.filter(isTimed));
  const varying = all.filter(varies);
  return {
    dimensions: varying.length > 0 ? varying : all.slice(-1),
    metrics: metricsOf(workload, results),
    kinds: [...PICKER].flatMap(([kind, entry]) => ((entry.suits?.(varying) ?? true) ? kind : [])),
  };
}

export function suggestChart(workload: WorkloadInfo, results: Result[]): ChartChoice {
  const timed = results.filter(isTimed);
  const varying = dimensionsOf(workload, timed)
    .filter(varies)
    .sort((a, b) => b.values.length - a.values.length);
  const suggestions = [...PICKER].flatMap(([kind, entry]) => {
    const suggestion = entry.suggest?.(varying, timed);
    return suggestion ? { kind, ...suggestion } : [];
  });
  const [{ kind, x, series }] = suggestions.sort((a, b) => b.fit - a.fit);
  return { kind, x: x?.id ?? DEVICE_DIMENSION, series: series?.id ?? null, metric: headlineOf(workload, timed).id };
}

/** What the user picked, as far as these results allow it; the suggestion fills in the rest. */
export function fitChoice(picked: Partial<ChartChoice>, workload: WorkloadInfo, results: Result[]): ChartChoice {
  const { kinds, metrics, dimensions } = chartOptions(workload, results);
  const suggested = suggestChart(workload, results);
  const named = (id: string | null | undefined): Dimension | undefined => dimensions.find((each) => each.id === id);
  const kind = kinds.find((each) => each === picked.kind) ?? suggested.kind;
  const entry = PICKER.get(kind);
  const x = (named(picked.x) ?? dimensions.find((each) => entry?.wantsAsX?.(each)))?.id ?? suggested.x;

  // Where x takes the suggested series, the two trade places. Colours must not repeat unasked.
  const fallbacks = [named(suggested.series), suggested.series ? named(suggested.x) : undefined].filter(
    (each) => each && (entry?.hasRows ?? each.values.length <= SERIES_COLOUR_COUNT),
  );
  const series =
    picked.series === null ? undefined : [named(picked.series), ...fallbacks].find((each) => each && each.id !== x);
  const metric = metrics.find(({ id }) => id === picked.metric)?.id ?? suggested.metric;
  return { kind, x, series: series?.id ?? null, metric };
}
