// Metrics other than speed: what a case computed, and the error that it paid for its speed.
import { formatMetric, formatNumber } from '../../model/format.ts';
import { TIME_METRIC } from '../../model/results/result.ts';
import type { Metric, WorkloadInfo } from '../../model/workloads/workload.ts';

/** A computed quantity has no timing noise, so it gets four digits or more: 0.9707, 73,227. */
export function formatComputed(value: number): string {
  const size = Math.abs(value);
  if (size === 0 || (size >= 999.95 && size < 1e12)) return formatNumber(value);
  return size < 1e-3 || size >= 1e12 ? value.toExponential(3) : value.toPrecision(4);
}

/** `formatMetric`, with the digits that a computed quantity needs. */
export function formatReading(value: number, metric: Metric): string {
  return metric.better === 'neither' ? `${formatComputed(value)} ${metric.unit}`.trim() : formatMetric(value, metric);
}

export function errorMetricOf({ metrics }: WorkloadInfo): Metric | undefined {
  return metrics.find(({ id, better, isRate }, at) => at > 0 && better === 'lower' && !isRate && id !== TIME_METRIC.id);
}
