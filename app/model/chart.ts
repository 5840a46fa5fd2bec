import type { Estimate } from './results/result.ts';

export type ChartKind = 'bars' | 'lines' | 'heatmap' | 'spread';

/** What the user picked. `x` and `series` name an axis or `device`; a heat map takes its rows from `series`. */
export interface ChartChoice {
  kind: ChartKind;
  x: string;
  series: string | null;
  metric: string;
}

export interface ChartPoint extends Estimate {
  /** Index into the chart's `categories`. */
  category: number;
  /** The result that it shows. */
  index: number;
  /** That result has a warning. */
  isWarned?: boolean;
  /** For `spread`: the samples, in the metric's unit. */
  samples?: number[];
}

export interface ChartSeries {
  label: string;
  points: ChartPoint[];
}

/**
 * One chart, ready to draw: the window draws it with chart.js, a report as SVG.
 * Every timed result is one point, but in a heat map it fills the cells of every value of an axis that it lacks.
 * Axes that are neither x nor series join the category labels
 * (the series labels for lines, and either for a heat map), so nothing is averaged away.
 */
export interface ChartData {
  /** Only a study makes a stacked chart. Its series are the shares, in percent, of each category's `total`. */
  kind: ChartKind | 'stacked';
  title: string;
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
