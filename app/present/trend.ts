import { formatInstant, formatMetric } from '../model/format.ts';
import type { TrendPoint } from '../model/results/history.ts';
import { estimateOf } from '../model/results/result.ts';
import { tableOf, type Cell, type Table } from '../model/table.ts';
import type { Metric } from '../model/workloads/workload.ts';
import { checkCell } from './cells.ts';

/** One case in each of its runs, newest first. A row's index is that of its point. */
export function trendTable(points: TrendPoint[], metric: Metric): Table {
  function valueCell({ result }: TrendPoint): Cell {
    const estimate = estimateOf(result, metric);
    return estimate ? { text: formatMetric(estimate.value, metric), warnings: result.warnings } : checkCell(result);
  }
  return tableOf<TrendPoint>(
    [
      { title: 'Run', cellOf: ({ label, runId }) => ({ text: label || runId }) },
      { title: 'Started', cellOf: ({ startedAt }) => ({ text: formatInstant(startedAt), tone: 'muted' }) },
      { title: 'Driver', cellOf: ({ driver }) => ({ text: driver, tone: 'muted' }) },
      { title: 'Changed', cellOf: ({ changes }) => ({ text: '', aside: changes.join(', '), asideTone: 'warn' }) },
      { title: metric.label, isNumeric: true, cellOf: valueCell },
    ],
    points.toReversed(),
    (point) => ({ index: points.indexOf(point) }),
  );
}
