import type { Plugin } from 'chart.js';
import { pointLabel } from '../../../analysis/findings/warnings.ts';
import type { Estimate } from '../../../model/results/result.ts';
import type { Theme } from '../drawing.ts';
import { layer, strokeLines, type Spot } from './pen.ts';

interface Options {
  estimateAt: (dataset: number, element: number) => Estimate | undefined;
  horizontal?: boolean;
  /** Draws whiskers in their series' colour, this opaque. Without it they are dark. */
  opacity?: number;
  /** Writes each bar's value at it. */
  hasValues?: boolean;
}

const CAP = 3;
const LABEL_ROOM = { horizontal: 9, vertical: 28 };
const LABEL = { gap: 6, height: 12 };

/** A plugin that draws each element's interval as a whisker. */
export function intervals(theme: Theme, { estimateAt, horizontal = false, opacity, hasValues }: Options): Plugin {
  return layer('over', theme, (pen, chart) => {
    const { scales, chartArea: area } = chart;
    const [scale, start, end] = horizontal ? [scales.x, area.left, area.right] : [scales.y, area.top, area.bottom];
    // Below a log axis is where zero and less belong.
    const pixelOf = (value: number): number =>
      Math.min(end, Math.max(start, scale.getPixelForValue(Math.max(value, scale.min))));
    const at = (along: number, across: number): Spot => (horizontal ? [along, across] : [across, along]);
    pen.lineWidth = 1.2;
    pen.globalAlpha = opacity ?? 1;
    pen.textAlign = 'center';

    for (const { index: dataset, data } of chart.getSortedVisibleDatasetMetas()) {
      if (opacity) pen.strokeStyle = theme.series(dataset);
      data.forEach((element, position) => {
        const estimate = estimateAt(dataset, position);
        if (!estimate) return;
        const { value, interval } = estimate;
        const centre = horizontal ? element.y : element.x;
        if (interval) {
          const [low, high] = interval.map(pixelOf);
          // An end without a cap goes on beyond the chart.
          const tips = [low, high].filter((pixel) => pixel > start && pixel < end);
          const caps = tips.map((tip): [Spot, Spot] => [at(tip, centre - CAP), at(tip, centre + CAP)]);
          strokeLines(pen, [[at(low, centre), at(high, centre)], ...caps]);
        }
        const { width, height } = element.getProps(['width', 'height']) as { width: number; height: number };
        if (!hasValues || (horizontal ? height < LABEL_ROOM.horizontal : width < LABEL_ROOM.vertical)) return;
        const label = pointLabel(estimate);
        const textWidth = pen.measureText(label).width;
        const [base, tip] = [0, value].map(pixelOf);
        const outwards = horizontal ? 1 : -1;
        const length = horizontal ? textWidth : LABEL.height;
        const [inner, outer] = (interval ?? [value, value]).map((each) => (pixelOf(each) - tip) * outwards);
        // In the bar where it fits, and else at its end, where only a short whisker may push it aside.
        const isInside = (tip - base) * outwards + inner >= length + 2 * LABEL.gap;
        const from = isInside ? base : tip + (outer <= LABEL.height ? outer * outwards : 0);
        const [x, y] = at(from + outwards * (LABEL.gap + length / 2), centre);
        pen.fillStyle = theme.surface;
        if (!isInside && outer > LABEL.height)
          pen.fillRect(x - textWidth / 2 - 2, y - LABEL.height / 2, textWidth + 4, LABEL.height);
        pen.fillStyle = isInside ? theme.onSeries(dataset) : theme.text;
        pen.fillText(label, x, y + 0.5);
      });
    }
  });
}
