import type { ChartData, ChartPoint } from '../../../model/chart.ts';
import { formatNumber } from '../../../model/format.ts';
import type { Estimate } from '../../../model/results/result.ts';
import type { Tooltip } from '../drawing.ts';

/** One wild interval or sample must not flatten every other figure, so they widen an axis only so far. */
const MAX_WIDENING = { linear: 1.5, log: 4 };

export const pointsOf = ({ series }: ChartData): ChartPoint[] => series.flatMap(({ points }) => points);

export function extentOf(values: number[]): [least: number, most: number] {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** The ends of a value axis. A linear one includes zero. */
export function rangeOf(points: (Estimate & { samples?: number[] })[], scale: 'linear' | 'log' = 'linear') {
  const [least, most] = extentOf(points.map(({ value }) => value));
  const [low, high] = extentOf(
    points.flatMap(({ value, interval, samples }) => [value, samples ?? interval ?? []].flat()),
  );
  return {
    beginAtZero: scale === 'linear',
    suggestedMin: scale === 'log' ? Math.max(low, least / MAX_WIDENING.log) : Math.min(0, least),
    suggestedMax: Math.max(0, Math.min(high, most * MAX_WIDENING[scale])),
  };
}

export function describeEstimate(
  { value, interval, isWarned }: Estimate & { isWarned?: boolean },
  unit: string,
): string {
  const bounds = interval ? ` (${formatNumber(interval[0])} to ${formatNumber(interval[1])})` : '';
  return `${formatNumber(value)} ${unit}${bounds}${isWarned ? ', with a warning' : ''}`;
}

export function tooltipOf(
  { categories, series, unit }: ChartData,
  row: number,
  point?: ChartPoint,
): Tooltip | undefined {
  if (!point) return undefined;
  return {
    heading: categories[point.category].label,
    lines: [`${series[row].label}: ${describeEstimate(point, unit)}`],
    target: point.index,
  };
}
