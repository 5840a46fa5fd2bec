import type { Chart, Plugin } from 'chart.js';
import { clamp } from '../../../model/numbers.ts';
import type { Estimate } from '../../../model/results/result.ts';
import type { Theme } from '../drawing.ts';
import { layer, strokeLines, type Spot } from './pen.ts';

interface Options {
  estimateAt: (dataset: number, element: number) => Estimate | undefined;
  horizontal?: boolean;
  /** Draws whiskers in their series' colour, this opaque. Without it they are dark. */
  opacity?: number;
}

const CAP = 3;
const LABEL = { gap: 6, height: 12, thinnestLying: 9, thinnestUpright: 28 };

function valueAxisOf({ scales, chartArea: area }: Chart, horizontal: boolean) {
  const [scale, start, end] = horizontal ? [scales.x, area.left, area.right] : [scales.y, area.top, area.bottom];
  return {
    start,
    end,
    // Below a log axis is where zero and less belong.
    pixelOf: (value: number): number => clamp(scale.getPixelForValue(Math.max(value, scale.min)), start, end),
    at: (along: number, across: number): Spot => (horizontal ? [along, across] : [across, along]),
  };
}

/** A plugin that draws each element's interval as a whisker. */
export function intervals(theme: Theme, { estimateAt, horizontal = false, opacity }: Options): Plugin {
  return layer('over', theme, (pen, chart) => {
    const { start, end, pixelOf, at } = valueAxisOf(chart, horizontal);
    pen.lineWidth = 1.2;
    pen.globalAlpha = opacity ?? 1;

    for (const { index: dataset, data } of chart.getSortedVisibleDatasetMetas()) {
      if (opacity) pen.strokeStyle = theme.series(dataset);
      data.forEach((element, position) => {
        const estimate = estimateAt(dataset, position);
        if (!estimate) return;
        const { interval } = estimate;
        const centre = horizontal ? element.y : element.x;
        if (interval) {
          const [low, high] = interval.map(pixelOf);
          // An end without a cap goes on beyond the chart.
          const tips = [low, high].filter((pixel) => pixel > start && pixel < end);
          const caps = tips.map((tip): [Spot, Spot] => [at(tip, centre - CAP), at(tip, centre + CAP)]);
          strokeLines(pen, [[at(low, centre), at(high, centre)], ...caps]);
        }
      });
    }
  });
}

interface Values extends Omit<Options, 'opacity'> {
  /** Where the bars start. */
  base: number;
  labelAt: (dataset: number, element: number) => string;
  /** For text on a bar. */
  colourOf: (dataset: number) => string;
}

/** A plugin that writes each value in its bar where it fits, and else at its end. Only a short whisker pushes it aside. */
export function barValues(theme: Theme, { estimateAt, horizontal = false, base, labelAt, colourOf }: Values): Plugin {
  return layer('over', theme, (pen, chart) => {
    const { pixelOf, at } = valueAxisOf(chart, horizontal);
    const up = horizontal ? 1 : -1;
    /** Pixels from the base, towards higher values. */
    const reachOf = (value: number): number => (pixelOf(value) - pixelOf(base)) * up;
    pen.textAlign = 'center';
    for (const { index: dataset, data } of chart.getSortedVisibleDatasetMetas()) {
      data.forEach((element, position) => {
        const estimate = estimateAt(dataset, position);
        const { width, height } = element.getProps(['width', 'height']) as { width: number; height: number };
        if (!estimate || (horizontal ? height < LABEL.thinnestLying : width < LABEL.thinnestUpright)) return;
        const label = labelAt(dataset, position);
        const textWidth = pen.measureText(label).width;
        const room = (horizontal ? textWidth : LABEL.height) + 2 * LABEL.gap;
        const [low, high] = (estimate.interval ?? [estimate.value, estimate.value]).map(reachOf);
        const isInside = low >= room || high <= -room;
        const end = Math.max(0, reachOf(estimate.value));
        const coversWhisker = !isInside && high - end > LABEL.height;
        const middle = isInside ? (Math.sign(low) * room) / 2 : (coversWhisker ? end : Math.max(end, high)) + room / 2;
        const [x, y] = at(pixelOf(base) + middle * up, horizontal ? element.y : element.x);
        pen.fillStyle = theme.surface;
        if (coversWhisker) pen.fillRect(x - textWidth / 2 - 2, y - LABEL.height / 2, textWidth + 4, LABEL.height);
        pen.fillStyle = isInside ? colourOf(dataset) : theme.text;
        pen.fillText(label, x, y + 0.5);
      });
    }
  });
}
