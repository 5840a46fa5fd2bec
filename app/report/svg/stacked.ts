import type { ChartData } from '../../model/chart.ts';
import { markup, type Markup } from '../markup.ts';
import { frame, inPieces, labelMargin, rowLabel, seriesClass, tooltip, WIDTH } from './frame.ts';

const ROW = 19;
const BAR = 15;
const AXIS_HEIGHT = 44;
const TOTAL_MARGIN = 70;
const TICKS = [0, 20, 40, 60, 80, 100];

export function drawStacked(chart: ChartData): Markup[] {
  const left = labelMargin(chart.categories.map(({ label }) => label));
  const xOf = (percent: number): number => left + ((WIDTH - left - TOTAL_MARGIN) * percent) / 100;
  return inPieces([...chart.categories.entries()], chart.categories.length * ROW).map((piece) => {
    const bottom = piece.length * ROW;
    const rows = piece.map(([category, { label, total }], row) => {
      const y = (row + 0.5) * ROW;
      let reached = 0;
      const parts = chart.series.map((series, colour) => {
        const point = series.points.find((each) => each.category === category);
        if (!point) return null;
        const [from, to] = [xOf(reached), xOf((reached += point.value))];
        return markup`<g class="${seriesClass(colour)}">${tooltip(chart, series, point)}<rect class="fill" x="${from}" y="${y - BAR / 2}" width="${to - from}" height="${BAR}"/></g>`;
      });
      return [
        rowLabel(label, left, y),
        parts,
        markup`<text class="value" x="${xOf(100) + 8}" y="${y + 4}">${total}</text>`,
      ];
    });
    const grid = TICKS.map(
      (tick) =>
        markup`<path class="grid" d="M${xOf(tick)} 0V${bottom}"/><text class="middle" x="${xOf(tick)}" y="${bottom + 15}">${tick}</text>`,
    );
    const title = markup`<text class="middle title" x="${xOf(50)}" y="${bottom + 36}">${chart.valueTitle}</text>`;
    return frame(chart, bottom + AXIS_HEIGHT, [grid, rows, title]);
  });
}
