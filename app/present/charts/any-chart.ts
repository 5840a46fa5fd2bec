import type { Drawing, Kind, Pages, PickerEntry, Theme } from './drawing.ts';
import { banks } from './kinds/banks.ts';
import { bars } from './kinds/bars.ts';
import { colourBar } from './kinds/colour-bar.ts';
import { curves } from './kinds/curves.ts';
import { frame } from './kinds/frame.ts';
import { heatmap } from './kinds/heatmap.ts';
import { lines } from './kinds/lines.ts';
import { roofline } from './kinds/roofline.ts';
import { samples } from './kinds/samples.ts';
import { sectors } from './kinds/sectors.ts';
import { speedups } from './kinds/speedups.ts';
import { spread } from './kinds/spread.ts';
import { stacked } from './kinds/stacked.ts';
import { trend } from './kinds/trend.ts';

/** Each under the `kind` of its data. They import only chart.js's types, so this table is cheap to load. */
const KINDS = {
  bars,
  lines,
  heatmap,
  spread,
  stacked,
  speedups,
  roofline,
  samples,
  trend,
  curves,
  frame,
  colourBar,
  sectors,
  banks,
};

export type KindName = keyof typeof KINDS;

/** The data of any chart. `chartSvg` draws it for a report, and `Chart.svelte` in the window. */
export type AnyChart = Parameters<(typeof KINDS)[keyof typeof KINDS]['draw']>[0];

const kindOf = ({ kind }: AnyChart): Kind<AnyChart> => KINDS[kind as KindName];

/** The kinds that can chart any run's results, in the picker's order. */
export const PICKER: Map<KindName, PickerEntry> = new Map(
  Object.entries(KINDS).flatMap(([name, { picker }]) => (picker ? [[name as KindName, picker]] : [])),
);

/** What the chart's marks stand for, for its caption. */
export function readingOf(chart: AnyChart): string {
  return kindOf(chart).reading;
}

/** The whole chart, or one of its pages on the scale of the whole. */
export function drawingOf(chart: AnyChart, theme: Theme, page = chart): Drawing {
  return kindOf(chart).draw(page, theme, chart);
}

export function pagingOf(chart: AnyChart): Pages<AnyChart> & { pageAt: (page: number) => AnyChart } {
  const pages = kindOf(chart).pages?.(chart) ?? { noun: 'charts', size: 1, total: 1, cut: () => chart };
  const last = Math.max(0, Math.ceil(pages.total / pages.size) - 1);
  return { ...pages, pageAt: (page) => pages.cut(Math.min(page, last) * pages.size, pages.size) };
}
