import type { Plugin } from 'chart.js';
import { pointLabel } from '../../../analysis/findings/warnings.ts';
import type { Estimate } from '../../../model/results/result.ts';
import type { Theme } from '../drawing.ts';
import { layer, strokeLines, type Spot } from './pen.ts';

interface Options {
  estimateAt: (dataset: number, element: number) => Estimate | undefined;
  horizontal?: boolean;
  /** Draws whiskers in their series' colour, this opaque. Without it they are dark, with the value beyond them. */
  opacity?: number;
}

const CAP = 3;
const LABEL_ROOM = { horizontal: 10, vertical: 28 };

/** A plugin that draws each element's interval as a whisker. */
export function intervals(theme: Theme, { estimateAt, horizontal = false, opacity }: Options): Plugin {
  return layer('over', theme, (pen, chart) => {
    const { scales, chartArea: area } = chart;
    const [scale, start, end] = horizontal ? [scales.x, area.left, area.right] : [scales.y, area.top, area.bottom];
    // Below a log axis is where zero and less belong.
    const pixelOf = (value: number): number =>
      Math.min(end, Math.max(start, scale.getPixelForValue(Math.max(value, scale.min))));
    const at = (along: number, across: number): Spot => (horizontal ? [along, across] : [across, along]);
    pen.lineWidth = 1.2;
    pen.globalAlpha = opacity ?? 1;
    if (!horizontal) [pen.textAlign, pen.textBaseline] = ['center', 'bottom'];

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
        if (opacity || (horizontal ? height < LABEL_ROOM.horizontal : width < LABEL_ROOM.vertical)) return;
        const label = pointLabel(estimate);
        const top = pixelOf(Math.max(0, interval?.[1] ?? value));
        // Above a whisker that leaves the chart is the legend, so the label stands beside that.
        const isBeside = !horizontal && top <= start;
        const reach = 4 + pen.measureText(label).width / 2;
        if (isBeside)
          pen.fillText(label, centre + (centre + 2 * reach < chart.width ? reach : -reach), pixelOf(value) - 3);
        else pen.fillText(label, ...at(top + (horizontal ? 6 : -4), centre));
      });
    }
  });
}
