import type { ChartConfiguration, Plugin } from 'chart.js';
import { decadesOf, ROOFLINE_TITLES, type Roofline, type RoofLine } from '../../app/present/charts/roofline-chart.ts';
import { axisStyle, legendStyle, type Drawing } from './drawing.ts';
import { FONT_FAMILY, type Look } from './look.ts';

function decadeAxis(title: string, range: [number, number], look: Look) {
  const ticks = decadesOf(range);
  return {
    ...axisStyle(`${title} · log scale`, look),
    type: 'logarithmic' as const,
    min: range[0],
    max: range[1],
    afterBuildTicks: (axis: { ticks: { value: number }[] }) => (axis.ticks = ticks.map(({ value }) => ({ value }))),
    ticks: {
      color: look.muted,
      callback: (value: string | number) => ticks.find((tick) => tick.value === value)?.label,
    },
  };
}

/** Each roof with its label along it, under the points. */
function roofsPlugin(lines: RoofLine[], look: Look): Plugin<'scatter'> {
  return {
    id: 'roofs',
    beforeDatasetsDraw({ ctx, scales }) {
      for (const { label, from, to, colour, isDashed, isLabelBelow } of lines) {
        const [x0, x1] = [from, to].map(({ x }) => scales.x.getPixelForValue(x));
        const [y0, y1] = [from, to].map(({ y }) => scales.y.getPixelForValue(y));
        const isSlope = colour === null;
        ctx.save();
        ctx.strokeStyle = isSlope ? look.muted : look.series(colour);
        ctx.lineWidth = 2;
        ctx.setLineDash(isDashed ? [6, 4] : []);
        ctx.stroke(new Path2D(`M${x0} ${y0}L${x1} ${y1}`));
        // Slopes cross the flat roofs at their upper ends, so their labels are at the lower.
        ctx.translate(isSlope ? x0 : x1, isSlope ? y0 : y1);
        ctx.rotate(Math.atan2(y1 - y0, x1 - x0));
        Object.assign(ctx, { fillStyle: look.text, font: `12px ${FONT_FAMILY}`, textAlign: isSlope ? 'start' : 'end' });
        ctx.fillText(label, isSlope ? 20 : -6, isLabelBelow ? 16 : -7);
        ctx.restore();
      }
    },
  };
}

export function drawRoofline({ x, y, lines, series }: Roofline, look: Look, height = 360): Drawing {
  const config = (): ChartConfiguration<'scatter'> => ({
    type: 'scatter',
    data: {
      datasets: series.map(({ label, colour, isHollow, points }) => ({
        label,
        data: points.map((point) => ({ x: point.x, y: point.y })),
        borderColor: look.series(colour),
        backgroundColor: isHollow ? 'transparent' : `${look.series(colour)}b0`,
        borderWidth: 1.5,
        pointRadius: points.length > 200 ? 2.5 : 4.5,
        pointHoverRadius: 6,
      })),
    },
    options: {
      layout: { padding: { right: 12, top: 6 } },
      scales: { x: decadeAxis(ROOFLINE_TITLES.x, x, look), y: decadeAxis(ROOFLINE_TITLES.y, y, look) },
      plugins: {
        legend: legendStyle('Cases', series.length, look),
        tooltip: {
          callbacks: {
            label({ datasetIndex, dataIndex }) {
              const { label, reading } = series[datasetIndex].points[dataIndex];
              return [label, reading];
            },
          },
        },
      },
    },
    plugins: [roofsPlugin(lines, look)],
  });
  return { height, config, targetAt: (dataset, element) => series[dataset].points[element].index };
}
