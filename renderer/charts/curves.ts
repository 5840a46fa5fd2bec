import type { ChartConfiguration } from 'chart.js';
import { formatComputed } from '../../app/analysis/findings/readings.ts';
import type { Curves } from '../../app/model/results/figure.ts';
import { metricTitle } from '../../app/model/results/metrics.ts';
import { formatTick } from '../../app/present/charts/figures.ts';
import { linearAxis, type Drawing } from './drawing.ts';
import type { Look } from './look.ts';

/** Where the plot lies in its canvas, for what is laid over it. */
export interface PlotArea {
  top: number;
  height: number;
  pixelOf(x: number): number;
}

/** Fixed, so that charts above one another mark the same time at the same place. */
const VALUE_AXIS_WIDTH = 58;

export function drawCurves({ x, y, curves }: Curves, look: Look, onlayout: (area: PlotArea) => void): Drawing {
  const axis = (title: string, maxTicksLimit: number) => ({
    ...linearAxis(title, look),
    ticks: { color: look.muted, maxTicksLimit, callback: (value: string | number) => formatTick(Number(value)) },
  });
  const config = (): ChartConfiguration<'line'> => ({
    type: 'line',
    data: {
      datasets: curves.map(({ label, values }, at) => ({
        label,
        data: values.map((value, point) => ({ x: x.values[point], y: value })),
        borderColor: look.series(at),
        backgroundColor: look.series(at),
        borderWidth: 2,
        pointRadius: values.length === 1 ? 3 : 0,
        clip: false,
      })),
    },
    options: {
      interaction: { mode: 'index', intersect: false },
      scales: {
        x: { ...axis(metricTitle(x), 6), bounds: x.values.length > 1 ? 'data' : 'ticks' },
        y: { ...axis('', 5), afterFit: (scale) => void (scale.width = Math.max(scale.width, VALUE_AXIS_WIDTH)) },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          callbacks: {
            title: ([{ dataIndex }]) => `${formatTick(x.values[dataIndex])} ${x.unit}`,
            label: ({ datasetIndex, dataIndex }) =>
              `${curves[datasetIndex].label}: ${formatComputed(curves[datasetIndex].values[dataIndex])} ${y.unit}`,
          },
        },
      },
    },
    plugins: [
      {
        id: 'plot-area',
        afterUpdate: ({ chartArea: { top, height }, scales }) =>
          onlayout({ top, height, pixelOf: (value) => scales.x.getPixelForValue(value) }),
      },
    ],
  });
  return { height: 168, config };
}
