import { pointLabel } from '../../analysis/findings/warnings.ts';
import type { ChartData } from '../../model/chart.ts';
import { formatNumber } from '../../model/format.ts';
import { heatColour, heatTextColour } from '../../present/charts/palette.ts';
import { markup, type Markup } from '../markup.ts';
import { CHARACTER_WIDTH, frame, inPieces, labelMargin, labelStride, rowLabel, tooltip, WIDTH } from './frame.ts';

const ROW = 22;
const HEADER_LINE = 15;
const MAX_CELL_WIDTH = 120;
const KEY = { steps: 48, stepWidth: 5, height: 52 };

function colourKey(chart: ChartData, range: number[], left: number, top: number): Markup {
  const width = KEY.steps * KEY.stepWidth;
  const start = left + 40;
  const steps = Array.from({ length: KEY.steps }, (_, at) => {
    const colour = heatColour(at / (KEY.steps - 1));
    return markup`<rect x="${start + at * KEY.stepWidth}" y="${top + 14}" width="${KEY.stepWidth + 0.5}" height="10" fill="${colour}"/>`;
  });
  return markup`${steps}
    <text class="end" x="${start - 6}" y="${top + 23}">${formatNumber(range[0])}</text>
    <text x="${start + width + 6}" y="${top + 23}">${formatNumber(range[1])}</text>
    <text class="middle title" x="${start + width / 2}" y="${top + 43}">${chart.valueTitle}${chart.valueScale === 'log' && ', log scale'}</text>`;
}

export function drawHeatmap(chart: ChartData): Markup[] {
  const values = chart.series.flatMap(({ points }) => points.map(({ value }) => value));
  const isLog = chart.valueScale === 'log';
  // From zero, or noise between equal cases would be painted as the whole range of colours.
  const range = [isLog ? Math.min(...values) : Math.min(0, ...values), Math.max(...values)];
  const project = isLog ? Math.log : Number;
  const [least, most] = range.map((value) => project(value));
  const fractionOf = (value: number): number => (most > least ? (project(value) - least) / (most - least) : 0);

  const left = labelMargin(chart.series.map(({ label }) => label));
  const cellWidth = Math.min(MAX_CELL_WIDTH, (WIDTH - left - 4) / chart.categories.length);
  const centreOf = (category: number): number => left + (category + 0.5) * cellWidth;

  const headings = chart.categories.map(({ label, parts }) => parts ?? [label]);
  const top = HEADER_LINE * (Math.max(...headings.map(({ length }) => length)) + 1) + 10;
  const header = [
    markup`<text class="middle title" x="${centreOf((headings.length - 1) / 2)}" y="11">${chart.categoryTitle}</text>`,
    headerLines(headings, cellWidth, centreOf),
  ];

  return inPieces(chart.series, chart.series.length * ROW).map((piece) => {
    const rows = piece.map((series, at) => {
      const y = top + at * ROW;
      const cells = series.points.map((point) => {
        const [fraction, text, x] = [fractionOf(point.value), pointLabel(point), centreOf(point.category)];
        const fits = text.length * CHARACTER_WIDTH * 0.9 < cellWidth;
        const figure = markup`<text class="cell middle" x="${x}" y="${y + 14.5}" fill="${heatTextColour(fraction)}">${text}</text>`;
        return markup`<g>${tooltip(chart, series, point)}<rect x="${x - cellWidth / 2}" y="${y}" width="${Math.max(1, cellWidth - 1)}" height="${ROW - 1}" rx="2" fill="${heatColour(fraction)}"/>${fits && figure}</g>`;
      });
      return [rowLabel(series.label, left, y + ROW / 2), cells];
    });
    const bottom = top + piece.length * ROW;
    return frame(chart, bottom + KEY.height, [header, rows, colourKey(chart, range, left, bottom)]);
  });
}

/** Neighbouring columns that share the start of their heading share one label, centred over them. */
function headerLines(headings: string[][], cellWidth: number, centreOf: (category: number) => number): Markup[] {
  const depth = Math.max(...headings.map(({ length }) => length));
  return Array.from({ length: depth }, (_, line) => {
    const spans = [...Map.groupBy(headings.keys(), (at) => headings[at].slice(0, line + 1).join()).values()];
    const labels = spans.map(([first]) => headings[first][line] ?? '');
    const stride = labelStride(labels, (cellWidth * headings.length) / spans.length + 6);
    const y = HEADER_LINE * (line + 2) + 2;
    return spans.flatMap((span, at) => {
      if (at % stride !== 0) return [];
      const [from, to] = [span[0], span[span.length - 1]].map(centreOf);
      const rule =
        span.length > 1 &&
        markup`<path class="grid" d="M${from - cellWidth / 2 + 3} ${y + 3}H${to + cellWidth / 2 - 4}"/>`;
      return markup`<text class="label middle" x="${(from + to) / 2}" y="${y}">${labels[at]}</text>${rule}`;
    });
  }).flat();
}
