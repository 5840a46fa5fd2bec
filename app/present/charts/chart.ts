import {
  DEVICE_DIMENSION,
  dimensionsOf,
  fitsLogAxis,
  sliceBy,
  spreadOverAbsent,
  varies,
  type Dimension,
  type Slice,
} from '../../analysis/compare/dimensions.ts';
import { hasWarning } from '../../analysis/findings/warnings.ts';
import { median } from '../../analysis/statistics/statistics.ts';
import type { ChartChoice, ChartData, ChartKind, ChartPoint } from '../../model/chart.ts';
import { timeUnit } from '../../model/format.ts';
import { headlineOf, metricsOf, metricTitle } from '../../model/results/metrics.ts';
import { estimateOf, isTimed, TIME_METRIC, type Result, type TimedResult } from '../../model/results/result.ts';
import type { Metric, WorkloadInfo } from '../../model/workloads/workload.ts';
import { SERIES_COLOUR_COUNT } from './palette.ts';

const MAX_BARS = 48;
const MAX_BARS_IN_GROUP = 4;
const MAX_HEAT_COLUMNS = 16;
const COMFORTABLE_HEAT_ROWS = 24;
const MAX_SPREAD_SAMPLES = 200;
const LOG_SCALE_FROM_RATIO = 50;

export interface ChartOptions {
  dimensions: { id: string; label: string }[];
  metrics: Metric[];
  kinds: ChartKind[];
}

function timedOf(workload: WorkloadInfo, results: readonly Result[]): TimedResult[] {
  return results.filter(isTimed).filter((result) => result.workload === workload.id);
}

/** What is worth offering for these results. No list is ever empty. */
export function chartOptions(workload: WorkloadInfo, results: Result[]): ChartOptions {
  const timed = timedOf(workload, results);
  const all = dimensionsOf(workload, timed);
  const varying = all.filter(varies);
  const kinds: ChartKind[] = ['bars'];
  if (varying.some(fitsLogAxis)) kinds.push('lines');
  if (varying.length > 1) kinds.push('heatmap');
  return {
    dimensions: (varying.length > 0 ? varying : all.slice(-1)).map(({ id, label }) => ({ id, label })),
    metrics: metricsOf(workload, timed),
    kinds: [...kinds, 'spread'],
  };
}

export function suggestChart(workload: WorkloadInfo, results: Result[]): ChartChoice {
  const timed = timedOf(workload, results);
  const metric = headlineOf(workload, timed).id;
  const varying = dimensionsOf(workload, timed).filter(varies);
  const longestFirst = varying.toSorted((a, b) => b.values.length - a.values.length);
  const besides = (taken?: Dimension): Dimension[] => longestFirst.filter((dimension) => dimension !== taken);
  const choose = (kind: ChartKind, x?: Dimension, series?: Dimension): ChartChoice => ({
    kind,
    x: x?.id ?? DEVICE_DIMENSION,
    series: series?.id ?? null,
    metric,
  });

  const size = longestFirst.find((each) => each.axis?.isSize && each.values.length >= 3 && fitsLogAxis(each));
  if (size) {
    const others = besides(size);
    if (sliceBy(others, timed).length <= SERIES_COLOUR_COUNT) return choose('lines', size, others[0]);
    if (size.values.length <= MAX_HEAT_COLUMNS) return choose('heatmap', size, others[0]);
  }

  const isGrid = varying.length === 2 && varying.every(({ values }) => values.length >= 4);
  if (isGrid || (timed.length > MAX_BARS && varying.length > 1)) {
    const columns = longestFirst.find(({ values }) => values.length <= MAX_HEAT_COLUMNS) ?? longestFirst.at(-1);
    return choose('heatmap', columns, besides(columns)[0]);
  }
  if (timed.length > MAX_BARS && varying.length === 1 && fitsLogAxis(varying[0])) return choose('lines', varying[0]);

  // A colour should mean something in every group of bars, so the series must apply to every case.
  const colourable = varying.filter(
    (each) => each.values.length <= MAX_BARS_IN_GROUP && timed.every((result) => each.valueOf(result) !== undefined),
  );
  const preferred = colourable.find(({ axis }) => !axis) ?? colourable.find(({ axis }) => axis?.role === 'problem');
  const series = varying.length > 1 ? (preferred ?? colourable.at(-1)) : undefined;
  return choose('bars', besides(series)[0], series);
}

/** Shares the dimensions that the user did not pick between categories and series. */
function arrange(
  choice: ChartChoice,
  dimensions: Dimension[],
  results: Result[],
): { across: Dimension[]; down: Dimension[] } {
  const varying = dimensions.filter(varies);
  const x = dimensions.find(({ id, values }) => id === choice.x && values.length > 0) ?? varying[0];
  const across = x ? [x] : dimensions.slice(-1);
  const down = dimensions.filter((each) => each.id === choice.series && each !== x && each.values.length > 0);
  const rest = varying.filter((each) => !across.includes(each) && !down.includes(each));
  if (choice.kind === 'bars' || choice.kind === 'spread') return { across: [...across, ...rest], down };
  if (choice.kind === 'lines') return { across, down: [...down, ...rest] };

  // Row labels have room to grow, so a heat map only gains columns where it would get too tall.
  let rows = [...down, ...rest];
  for (const extra of rest) {
    if (sliceBy(rows, results).length <= COMFORTABLE_HEAT_ROWS) break;
    const leavesGaps = results.some((result) => extra.valueOf(result) === undefined);
    if (leavesGaps || sliceBy([extra, ...across], results).length > MAX_HEAT_COLUMNS) continue;
    across.unshift(extra);
    rows = rows.filter((each) => each !== extra);
  }
  return { across, down: rows };
}

/** Evenly spaced ranks keep the shape of a distribution and both of its extremes. */
function thin(samples: readonly number[]): number[] {
  const sorted = samples.toSorted((a, b) => a - b);
  if (sorted.length <= MAX_SPREAD_SAMPLES) return sorted;
  const step = (sorted.length - 1) / (MAX_SPREAD_SAMPLES - 1);
  return Array.from({ length: MAX_SPREAD_SAMPLES }, (_, at) => sorted[Math.round(at * step)]);
}

function samplesInMetric(result: Result, metric: Metric, seconds: readonly number[]): number[] {
  if (metric.id === TIME_METRIC.id) return [...seconds];
  if (!metric.isRate || !result.seconds) return [];
  const work = result.metrics[metric.id] * result.seconds.median;
  return seconds.map((sample) => work / sample);
}

/** A choice that no longer fits the results, as happens while a run fills in, falls back on what does. */
export function buildChart(
  workload: WorkloadInfo,
  results: Result[],
  choice: ChartChoice,
  samples: Record<number, number[]> = {},
): ChartData {
  const timed = timedOf(workload, results);
  const metric =
    [TIME_METRIC, ...workload.metrics].find(({ id }) => id === choice.metric) ?? headlineOf(workload, timed);
  const values = timed.flatMap((result) => estimateOf(result, metric)?.value ?? []);
  const shown = timed.filter((result) => estimateOf(result, metric));
  const { unit, perSecond: scale } =
    metric === TIME_METRIC && values.length > 0 ? timeUnit(median(values)) : { unit: metric.unit, perSecond: 1 };

  const { across, down } = arrange(choice, dimensionsOf(workload, shown), shown);
  const slicesOf = (dimensions: Dimension[]): Slice[] =>
    choice.kind === 'heatmap' ? spreadOverAbsent(dimensions, sliceBy(dimensions, shown)) : sliceBy(dimensions, shown);
  const categories = slicesOf(across);
  const placesOf = Map.groupBy(
    categories.flatMap((slice, category) => slice.results.map((result) => ({ result, category }))),
    ({ result }) => result,
  );
  const pointsOf = (result: Result): ChartPoint[] => {
    const estimate = estimateOf(result, metric);
    if (!estimate) return [];
    const points = (placesOf.get(result) ?? []).map(({ category }): ChartPoint => ({
      category,
      index: result.index,
      ...(hasWarning(result) && { isWarned: true }),
      value: estimate.value * scale,
      interval: estimate.interval && [estimate.interval[0] * scale, estimate.interval[1] * scale],
    }));
    if (choice.kind !== 'spread') return points;
    const spread = thin(samplesInMetric(result, metric, samples[result.index] ?? []));
    return points.map((point) => ({ ...point, samples: spread.map((sample) => sample * scale) }));
  };

  const [x] = across;
  const hasPositions = choice.kind === 'lines' && fitsLogAxis(x) && shown.every((result) => x.valueOf(result));
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const titleOf = (dimensions: Dimension[]): string => dimensions.map(({ label }) => label).join(' · ');
  const direction = metric.better === 'neither' ? '' : `, ${metric.better} is better`;
  return {
    kind: choice.kind,
    title: `${workload.title}: ${metric.label}`,
    categoryTitle: titleOf(across),
    seriesTitle: titleOf(down),
    valueTitle: metricTitle({ label: metric.label, unit }) + direction,
    unit,
    // A bar's length only means something from zero.
    valueScale: choice.kind !== 'bars' && least > 0 && most / least > LOG_SCALE_FROM_RATIO ? 'log' : 'linear',
    categories: categories.map(({ label, results: [first] }) => ({
      label,
      ...(hasPositions && { position: Number(x.valueOf(first)) }),
      ...(choice.kind === 'heatmap' && { parts: across.map((each) => each.nameOf(each.valueOf(first) ?? '–', false)) }),
    })),
    series: slicesOf(down).map((slice) => ({
      label: slice.label || metric.label,
      points: slice.results.flatMap(pointsOf).sort((a, b) => a.category - b.category),
    })),
  };
}
