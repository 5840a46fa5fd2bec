import type { ChartData } from '../../model/chart.ts';
import { SERIES_COLOUR_COUNT } from '../../present/charts/palette.ts';
import { markup, type Markup } from '../markup.ts';
import { CHARACTER_WIDTH, frame, seriesClass, tooltip, WIDTH } from './frame.ts';
import { valueScaleOf } from './scale.ts';

const HEIGHT = 400;
const PLOT = { left: 72, right: WIDTH - 36, top: 12, bottom: HEIGHT - 48 };
const INSET = 16;
const MAX_MARKED_POINTS = 40;

/** Shapes tell series apart in grey print too. Their count is prime to the colours', so pairs seldom repeat. */
const MARKERS = [
  'm-3.8 0a3.8 3.8 0 1 0 7.6 0a3.8 3.8 0 1 0 -7.6 0',
  'm-3.5 -3.5h7v7h-7z',
  'm0 -4.8l4.6 8h-9.2z',
  'm0 -5l5 5l-5 5l-5 -5z',
  'm0 4.8l4.6 -8h-9.2z',
];

export function marker(series: number, x: number, y: number): Markup {
  return markup`<path class="fill" d="M${x} ${y}${MARKERS[series % MARKERS.length]}"/>`;
}

export function lineClass(series: number): string {
  return series < SERIES_COLOUR_COUNT ? 'line' : 'line dashed';
}

export function drawLines(chart: ChartData): Markup[] {
  const scale = valueScaleOf(chart);
  const yOf = (value: number): number => PLOT.bottom - (PLOT.bottom - PLOT.top) * scale.fractionOf(value);
  const places = chart.categories.map(({ position }, at) => (position === undefined ? at : Math.log(position)));
  const [first, last] = [Math.min(...places), Math.max(...places)];
  const room = PLOT.right - PLOT.left - 2 * INSET;
  const xs = places.map((place) => PLOT.left + INSET + room * (last > first ? (place - first) / (last - first) : 0.5));

  const grid = scale.ticks.map(
    ({ value, label }) =>
      markup`<path class="grid" d="M${PLOT.left} ${yOf(value)}H${PLOT.right}"/><text class="end" x="${PLOT.left - 8}" y="${yOf(value) + 4}">${label}</text>`,
  );
  let takenUpTo = -Infinity;
  const ticks = chart.categories.map(({ label }, at) => {
    const half = (label.length * CHARACTER_WIDTH) / 2 + 4;
    if (xs[at] - half < takenUpTo) return null;
    takenUpTo = xs[at] + half;
    return markup`<path class="grid" d="M${xs[at]} ${PLOT.top}V${PLOT.bottom + 4}"/><text class="middle" x="${xs[at]}" y="${PLOT.bottom + 18}">${label}</text>`;
  });
  const lines = chart.series.map((series, at) => {
    const corners = series.points.map(({ category, value }) => markup`${xs[category]},${yOf(value)} `);
    const points = series.points.map((point) => {
      const [x, { value, interval }] = [xs[point.category], point];
      const whisker = interval && markup`<path class="range" d="M${x} ${yOf(interval[0])}V${yOf(interval[1])}"/>`;
      const mark = series.points.length <= MAX_MARKED_POINTS && marker(at, x, yOf(value));
      return markup`<g>${tooltip(chart, series, point)}${whisker}${mark}</g>`;
    });
    return markup`<g class="${seriesClass(at)}"><polyline class="${lineClass(at)}" points="${corners}"/>${points}</g>`;
  });
  const isLog = chart.categories.every(({ position }) => position !== undefined);
  const titles = markup`
    <text class="middle title" x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 8}">${chart.categoryTitle}${isLog && ', log scale'}</text>
    <text class="middle title" transform="translate(14 ${(PLOT.top + PLOT.bottom) / 2}) rotate(-90)">${chart.valueTitle}${chart.valueScale === 'log' && ', log scale'}</text>`;
  return [frame(chart, HEIGHT, [grid, ticks, lines, titles])];
}
