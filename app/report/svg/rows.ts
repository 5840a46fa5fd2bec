import { pointLabel } from '../../analysis/findings/warnings.ts';
import { quantile } from '../../analysis/statistics/statistics.ts';
import type { ChartData, ChartPoint } from '../../model/chart.ts';
import { markup, type Markup } from '../markup.ts';
import { frame, inPieces, labelMargin, rowLabel, seriesClass, tooltip, WIDTH } from './frame.ts';
import { valueScaleOf } from './scale.ts';

const ROW = 18;
const GAP = 10;
const AXIS_HEIGHT = 44;
const VALUE_MARGIN = 56;

/** A point's mark, centred on `y`, and where it ends on the right. */
type Painter = (point: ChartPoint, xOf: (value: number) => number, y: number) => { mark: Markup; end: number };

const paintBar: Painter = ({ value, interval }, xOf, y) => {
  const [start, end] = [xOf(0), xOf(value)].sort((a, b) => a - b);
  const [low, high] = interval?.map(xOf) ?? [end, end];
  // An interval that runs off the axis stays open, so that it does not look narrower than it is.
  const cap = high < xOf(Infinity) && 'm0 -3.5v7';
  const whisker = markup`<path class="whisker" d="M${low} ${y - 3.5}v7m0 -3.5H${high}${cap}"/>`;
  return {
    mark: markup`<rect class="fill" x="${start}" y="${y - 7.5}" width="${Math.max(1, end - start)}" height="15" rx="2"/>${interval && whisker}`,
    end: Math.max(end, high),
  };
};

const paintSpread: Painter = ({ value, samples = [] }, xOf, y) => {
  const all = samples.length > 0 ? samples : [value];
  const [lower, upper] = [0.25, 0.75].map((fraction) => xOf(quantile(all, fraction)));
  // The golden ratio scatters neighbours evenly, and the same way every time.
  const dots = all.map((sample, at) => markup`M${xOf(sample)} ${y - 5 + 10 * ((at * 0.618) % 1)}h0`);
  return {
    mark: markup`<rect class="fill quartiles" x="${lower}" y="${y - 7.5}" width="${upper - lower}" height="15"/>
      <path class="dots" d="${dots}"/><path class="whisker median" d="M${xOf(value)} ${y - 8}v16"/>`,
    // In the margin: next to the last dot, the figure would read as that sample's.
    end: WIDTH - VALUE_MARGIN,
  };
};

/** Bars and spreads lie on their side, which leaves room for labels that join several axes. */
export function drawRows(chart: ChartData): Markup[] {
  const paint = chart.kind === 'spread' ? paintSpread : paintBar;
  const scale = valueScaleOf(chart);
  const left = labelMargin(chart.categories.map(({ label }) => label));
  const plotWidth = WIDTH - left - VALUE_MARGIN;
  const xOf = (value: number): number => left + plotWidth * scale.fractionOf(value);
  const marks = chart.series.flatMap((series, colour) => series.points.map((point) => ({ series, colour, point })));
  const byCategory = Map.groupBy(marks, ({ point }) => point.category);
  const groups = chart.categories.map(({ label }, at) => ({ label, members: byCategory.get(at) ?? [] }));

  return inPieces(groups, marks.length * ROW + groups.length * GAP).map((piece) => {
    let bottom = GAP / 2;
    const bands: Markup[] = [];
    const rows = piece.map(({ label, members }, row) => {
      const top = bottom;
      bottom += members.length * ROW + GAP;
      // With no bar to lead the eye from the label, a stripe does.
      if (chart.kind === 'spread' && row % 2 === 0) {
        bands.push(markup`<rect class="band" y="${top - GAP / 2}" width="${WIDTH}" height="${bottom - top}"/>`);
      }
      const drawn = members.map(({ series, colour, point }, at) => {
        const y = top + (at + 0.5) * ROW;
        const { mark, end } = paint(point, xOf, y);
        return markup`<g class="${seriesClass(colour)}">${tooltip(chart, series, point)}${mark}<text class="value" x="${end + 6}" y="${y + 4}">${pointLabel(point)}</text></g>`;
      });
      return [rowLabel(label, left, top + (members.length * ROW) / 2), drawn];
    });
    const grid = scale.ticks.map(
      ({ value, label }) =>
        markup`<path class="grid" d="M${xOf(value)} 0V${bottom}"/><text class="middle" x="${xOf(value)}" y="${bottom + 15}">${label}</text>`,
    );
    const title = markup`<text class="middle title" x="${left + plotWidth / 2}" y="${bottom + 36}">${chart.valueTitle}${chart.valueScale === 'log' && ', log scale'}</text>`;
    return frame(chart, bottom + AXIS_HEIGHT, [bands, grid, rows, title]);
  });
}
