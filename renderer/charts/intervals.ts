import type { Plugin } from 'chart.js';
import { pointLabel } from '../../app/analysis/findings/warnings.ts';
import type { Estimate } from '../../app/model/results/result.ts';
import { FONT_FAMILY } from './look.ts';

interface Options {
  estimateAt: (dataset: number, element: number) => Estimate | undefined;
  colourOf: (dataset: number) => string;
  horizontal?: boolean;
  /** Writes each value beyond its whisker in this colour. */
  labelColour?: string;
}

const CAP = 3;
const LABEL_ROOM = { horizontal: 10, vertical: 28 };

/** Draws each element's interval as a whisker. */
export function intervalsPlugin({ estimateAt, colourOf, horizontal = false, labelColour }: Options): Plugin {
  return {
    id: 'intervals',
    afterDatasetDraw({ ctx, scales, chartArea: area }, { index: dataset, meta }) {
      const [scale, start, end] = horizontal ? [scales.x, area.left, area.right] : [scales.y, area.top, area.bottom];
      const pixelOf = (value: number): number => Math.min(end, Math.max(start, scale.getPixelForValue(value)));
      const at = (along: number, across: number): [number, number] => (horizontal ? [along, across] : [across, along]);
      ctx.save();
      ctx.strokeStyle = colourOf(dataset);
      ctx.lineWidth = 1.2;
      ctx.font = `11px ${FONT_FAMILY}`;
      [ctx.textAlign, ctx.textBaseline] = horizontal ? ['left', 'middle'] : ['center', 'bottom'];

      meta.data.forEach((element, position) => {
        const estimate = estimateAt(dataset, position);
        if (!estimate) return;
        const centre = horizontal ? element.y : element.x;
        const [low, high] = (estimate.interval ?? [estimate.value, estimate.value]).map(pixelOf);
        if (estimate.interval) {
          ctx.beginPath();
          ctx.moveTo(...at(low, centre));
          ctx.lineTo(...at(high, centre));
          // An end without a cap goes on beyond the chart.
          for (const tip of [low, high].filter((pixel) => pixel > start && pixel < end)) {
            ctx.moveTo(...at(tip, centre - CAP));
            ctx.lineTo(...at(tip, centre + CAP));
          }
          ctx.stroke();
        }
        const { width, height } = element.getProps(['width', 'height']) as { width: number; height: number };
        if (!labelColour || (horizontal ? height < LABEL_ROOM.horizontal : width < LABEL_ROOM.vertical)) return;
        ctx.fillStyle = labelColour;
        const label = pointLabel(estimate);
        // Above a whisker that leaves the chart is the legend, so the label stands beside that.
        const isBeside = !horizontal && high <= start;
        if (isBeside) ctx.fillText(label, centre + 4 + ctx.measureText(label).width / 2, pixelOf(estimate.value) - 3);
        else ctx.fillText(label, ...at(high + (horizontal ? 6 : -4), centre));
      });
      ctx.restore();
    },
  };
}
