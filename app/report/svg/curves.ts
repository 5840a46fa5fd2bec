import type { Curves } from '../../model/results/figure.ts';
import { metricTitle } from '../../model/results/metrics.ts';
import { ticksWithin } from '../../present/charts/figures.ts';
import { markup, type Markup } from '../markup.ts';
import { seriesClass, WIDTH } from './frame.ts';
import { lineClass, marker } from './lines.ts';

const SIZE = { width: WIDTH / 2, height: 220 };
const PLOT = { left: 76, right: SIZE.width - 16, top: 8, bottom: SIZE.height - 40 };

/** A range that holds the values with `margin` of its span to spare, and is never empty. */
function rangeAround(values: number[], margin: number): [number, number] {
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const spare = most > least ? (most - least) * margin : Math.abs(most) / 10 || 1;
  return [least - spare, most + spare];
}

const fractionIn = ([from, to]: [number, number], value: number): number => (value - from) / (to - from) || 0;
const across = (fraction: number): number => PLOT.left + (PLOT.right - PLOT.left) * fraction;
const up = (fraction: number): number => PLOT.bottom - (PLOT.bottom - PLOT.top) * fraction;

/** Half a page wide. */
export function drawCurves({ title, x, y, curves }: Curves): Markup {
  const everyValue = curves.flatMap(({ values }) => values);
  const [xRange, yRange] = [rangeAround(x.values, 0), rangeAround(everyValue, 0.06)];
  const xTicks = ticksWithin(xRange, 6).map(
    ({ label, fraction }) =>
      markup`<path class="grid" d="M${across(fraction)} ${PLOT.top}V${PLOT.bottom + 4}"/><text class="middle value" x="${across(fraction)}" y="${PLOT.bottom + 16}">${label}</text>`,
  );
  const yTicks = ticksWithin(yRange, 6).map(
    ({ label, fraction }) =>
      markup`<path class="grid" d="M${PLOT.left} ${up(fraction)}H${PLOT.right}"/><text class="end value" x="${PLOT.left - 6}" y="${up(fraction) + 4}">${label}</text>`,
  );
  const lines = curves.map(({ values }, at) => {
    const points = values.map((value, point) => [
      across(fractionIn(xRange, x.values[point])),
      up(fractionIn(yRange, value)),
    ]);
    const line = markup`<polyline class="${lineClass(at)}" points="${points.map(([left, top]) => markup`${left},${top} `)}"/>`;
    return markup`<g class="${seriesClass(at)}">${points.length > 1 ? line : marker(at, points[0][0], points[0][1])}</g>`;
  });
  return markup`<svg class="chart half" viewBox="0 0 ${SIZE.width} ${SIZE.height}" role="img" aria-label="${title}">
    ${xTicks}${yTicks}${lines}
    <text class="middle" x="${across(0.5)}" y="${SIZE.height - 6}">${metricTitle(x)}</text>
    <text class="middle" transform="translate(12 ${up(0.5)}) rotate(-90)">${metricTitle(y)}</text></svg>`;
}
