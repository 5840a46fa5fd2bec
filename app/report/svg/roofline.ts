import { decadesOf, ROOFLINE_TITLES, type Roofline, type RoofLine } from '../../present/charts/roofline-chart.ts';
import { markup, type Markup } from '../markup.ts';
import { frame, seriesClass, WIDTH } from './frame.ts';

const HEIGHT = 400;
const PLOT = { left: 72, right: WIDTH - 36, top: 12, bottom: HEIGHT - 48 };

export function dot(x: number, y: number, isHollow: boolean): Markup {
  return markup`<circle class="${isHollow ? 'range' : 'fill'}" cx="${x}" cy="${y}" r="4"/>`;
}

export function drawRoofline({ device, x, y, lines, series }: Roofline): Markup {
  const fraction = (value: number, [least, most]: number[]): number => Math.log(value / least) / Math.log(most / least);
  const xOf = (value: number): number => PLOT.left + (PLOT.right - PLOT.left) * fraction(value, x);
  const yOf = (value: number): number => PLOT.bottom - (PLOT.bottom - PLOT.top) * fraction(value, y);

  const grid = [
    decadesOf(x).map(
      ({ value, label }) =>
        markup`<path class="grid" d="M${xOf(value)} ${PLOT.top}V${PLOT.bottom + 4}"/><text class="middle" x="${xOf(value)}" y="${PLOT.bottom + 18}">${label}</text>`,
    ),
    decadesOf(y).map(
      ({ value, label }) =>
        markup`<path class="grid" d="M${PLOT.left} ${yOf(value)}H${PLOT.right}"/><text class="end" x="${PLOT.left - 8}" y="${yOf(value) + 4}">${label}</text>`,
    ),
  ];
  const roof = ({ label, from, to, colour, isDashed, isLabelBelow }: RoofLine): Markup => {
    const [x0, y0, x1, y1] = [xOf(from.x), yOf(from.y), xOf(to.x), yOf(to.y)];
    const degrees = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
    const isSlope = colour === null;
    // Slopes cross the flat roofs at their upper ends, so their labels are at the lower.
    const text = markup`<text class="label${!isSlope && ' end'}" x="${isSlope ? 20 : -6}" y="${isLabelBelow ? 16 : -7}"
      transform="translate(${isSlope ? x0 : x1} ${isSlope ? y0 : y1}) rotate(${degrees})">${label}</text>`;
    const paint = isSlope ? 'tick' : `line ${seriesClass(colour)}`;
    return markup`<path class="${paint}${isDashed && ' dashed'}" stroke-width="2" d="M${x0} ${y0}L${x1} ${y1}"/>${text}`;
  };
  const cases = series.map(({ colour, isHollow, points }) => {
    const dots = points.map(
      (point) =>
        markup`<g><title>${point.label}. ${point.reading}</title>${dot(xOf(point.x), yOf(point.y), isHollow)}</g>`,
    );
    return markup`<g class="${seriesClass(colour)}">${dots}</g>`;
  });
  const titles = markup`
    <text class="middle title" x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 8}">${ROOFLINE_TITLES.x}, log scale</text>
    <text class="middle title" transform="translate(14 ${(PLOT.top + PLOT.bottom) / 2}) rotate(-90)">${ROOFLINE_TITLES.y}, log scale</text>`;
  return frame({ title: `Roofline of ${device}` }, HEIGHT, [grid, lines.map(roof), cases, titles]);
}
