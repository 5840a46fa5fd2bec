// Metrics other than speed: what a case computed, and the error that it paid for its speed.
import { formatMetric, formatNumber } from '../../model/format.ts';
import { isTimed, TIME_METRIC, type Result } from '../../model/results/result.ts';
import type { Metric, WorkloadInfo } from '../../model/workloads/workload.ts';
import { byProblem } from '../ranking/ranking.ts';

/** Errors closer than this factor differ by rounding luck. */
export const NOTABLE_ERROR_RATIO = 2;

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

export interface ErrorStanding {
  /** `lowest`, or a multiple of the lowest such as `12×`. */
  text: string;
  isNearLowest: boolean;
}

/** By result index: each error against the lowest of its problem and device, where the variants' errors differ. */
export function errorStandingsOf(workload: WorkloadInfo, results: readonly Result[]): Map<number, ErrorStanding> {
  const standings = new Map<number, ErrorStanding>();
  const metric = errorMetricOf(workload);
  if (!metric) return standings;
  const measured = results.filter((result) => isTimed(result) && metric.id in result.metrics);
  for (const rivals of byProblem(workload, measured)) {
    const errors = rivals.map(({ metrics }) => metrics[metric.id]);
    const lowest = Math.min(...errors);
    if (Math.max(...errors) <= lowest * NOTABLE_ERROR_RATIO) continue;
    rivals.forEach(({ index }, at) => {
      const ratio = errors[at] / lowest;
      if (errors[at] === lowest) standings.set(index, { text: 'lowest', isNearLowest: true });
      else if (lowest > 0) {
        const text = `${ratio < 9.95 ? ratio.toFixed(1) : Math.round(ratio).toLocaleString('en-US')}×`;
        standings.set(index, { text, isNearLowest: ratio <= NOTABLE_ERROR_RATIO });
      }
    });
  }
  return standings;
}
