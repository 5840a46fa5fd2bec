import type { ChartData, ChartPoint, ChartSeries } from '../../model/chart.ts';
import { formatNumber } from '../../model/format.ts';
import { SERIES_COLOUR_COUNT } from '../../present/charts/palette.ts';
import { markup, type Content, type Markup } from '../markup.ts';

export const WIDTH = 860;

/** A drawing cannot break across pages, so a tall chart is drawn in pieces of at most this height. */
export const MAX_PIECE_HEIGHT = 720;

/** No font is at hand to measure with; this errs on the wide side for 12 px text. */
export const CHARACTER_WIDTH = 6.8;

const MAX_LABEL_CHARACTERS = 56;

export function frame(chart: Pick<ChartData, 'title'>, height: number, content: Content): Markup {
  return markup`<svg class="chart" viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${chart.title}">${content}</svg>`;
}

export function seriesClass(index: number): string {
  return `s${index % SERIES_COLOUR_COUNT}`;
}

export function labelMargin(labels: readonly string[]): number {
  return 14 + CHARACTER_WIDTH * Math.min(MAX_LABEL_CHARACTERS, Math.max(4, ...labels.map(({ length }) => length)));
}

/** Shortened in the middle, since labels that share a start differ at the end. */
export function rowLabel(label: string, x: number, y: number): Markup {
  const half = MAX_LABEL_CHARACTERS / 2;
  const text = label.length > MAX_LABEL_CHARACTERS ? `${label.slice(0, half - 1)}…${label.slice(-half)}` : label;
  return markup`<text class="label end" x="${x - 10}" y="${y + 4}">${text}</text>`;
}

export function tooltip(chart: ChartData, series: ChartSeries, { category, value, interval }: ChartPoint): Markup {
  const range = interval ? ` (${interval.map(formatNumber).join('–')})` : '';
  return markup`<title>${series.label}, ${chart.categories[category].label}: ${formatNumber(value)} ${chart.unit}${range}</title>`;
}

/** Splits rows into the fewest pieces of even size that each fit a page. */
export function inPieces<Row>(rows: readonly Row[], totalHeight: number): Row[][] {
  const size = Math.ceil(rows.length / Math.ceil(totalHeight / MAX_PIECE_HEIGHT));
  return [...Map.groupBy(rows, (_, at) => Math.floor(at / size)).values()];
}

/** Every how-manyth label fits side by side in `room` pixels each. */
export function labelStride(labels: readonly string[], room: number): number {
  return Math.ceil((CHARACTER_WIDTH * Math.max(1, ...labels.map(({ length }) => length)) + 4) / room);
}
