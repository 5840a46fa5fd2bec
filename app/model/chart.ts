import type { Estimate } from './results/result.ts';

export interface ChartPoint extends Estimate {
  /** Index into the chart's `categories`. */
  category: number;
  /** The result that it shows. */
  index: number;
  /** That result has a warning. */
  isWarned?: boolean;
  /** In the metric's unit, for a kind that shows them. */
  samples?: number[];
}

export interface ChartSeries {
  label: string;
  points: ChartPoint[];
}

/**
 * A chart of results, ready to draw. Every timed result is one point. Axes that are neither x nor series join the
 * labels of one of them, so nothing is averaged away.
 */
export interface ChartData {
  /** The name of the kind that draws it. */
  kind: string;
  title: string;
  /** The device and the problem, for a picture that is seen without its page. */
  subject: string;
  categoryTitle: string;
  seriesTitle: string;
  /** With its unit, such as `Bandwidth (GB/s), higher is better`. Values are in that unit. */
  valueTitle: string;
  unit: string;
  valueScale: 'linear' | 'log';
  /**
   * `position` places a category on the log axis of a line chart. `parts` are the bare values behind a heat map's
   * column, outermost first, for a heading of several lines.
   */
  categories: { label: string; position?: number; parts?: string[]; total?: string }[];
  series: ChartSeries[];
}
