import type { ChartData } from '../../model/chart.ts';
import type { Curves } from '../../model/results/figure.ts';
import { ROOFLINE_READING, type Roofline } from './roofline-chart.ts';

/** The data of any chart. `chartSvg` draws it for a report, and `Chart.svelte` in the window. */
export type AnyChart = ChartData | Roofline | Curves;

const READINGS: Record<AnyChart['kind'], string> = {
  bars: 'Bars are medians, and whiskers their 95 % intervals.',
  stacked: 'Pieces are shares of the median beside each bar.',
  lines: 'Points are medians, and vertical strokes their 95 % intervals.',
  heatmap: 'Cells are medians; their intervals are in the table.',
  spread: 'Dots are samples. The band holds their middle half, and the stroke is the median.',
  roofline: ROOFLINE_READING,
  curves: '',
};

/** What the chart's marks stand for, for its caption. */
export function readingOf({ kind }: AnyChart): string {
  return READINGS[kind];
}
