import type { ChartConfiguration, Chart } from 'chart.js';
import type { ChartData } from '../../app/model/chart.ts';
import { axisStyle, describeEstimate, legendStyle, valueAxis, type Drawing, type Range } from './drawing.ts';
import type { Look } from './look.ts';

const LANE_PITCH = 18;
const GOLDEN_RATIO = 0.618034;

/** Scatters dots evenly across a lane, and in the same way at every repaint. */
const jitter = (sample: number): number => ((sample * GOLDEN_RATIO) % 1) - 0.5;

/** One lane of samples for each case, with a stroke at its median. */
export function drawSpread(data: ChartData, range: Range, look: Look): Drawing {
  const { categories, series } = data;
  const laneWidth = 0.8 / series.length;
  const laneOf = (category: number, dataset: number): number => category - 0.4 + (dataset + 0.5) * laneWidth;
  const dots = series.map(({ points }, dataset) =>
    points.flatMap((point) =>
      (point.samples?.length ? point.samples : [point.value]).map((x, sample) => ({
        x,
        y: laneOf(point.category, dataset) + 0.6 * laneWidth * jitter(sample),
        point,
      })),
    ),
  );

  function drawMedians({ ctx, scales }: Chart): void {
    ctx.save();
    ctx.fillStyle = look.text;
    series.forEach(({ points }, dataset) => {
      for (const { category, value } of points) {
        const y = scales.y.getPixelForValue(laneOf(category, dataset));
        ctx.fillRect(scales.x.getPixelForValue(value) - 1, y - 8, 2, 16);
      }
    });
    ctx.restore();
  }

  const config = (): ChartConfiguration<'scatter'> => ({
    type: 'scatter',
    data: {
      datasets: series.map(({ label }, dataset) => ({
        label,
        data: dots[dataset].map(({ x, y }) => ({ x, y })),
        backgroundColor: `${look.series(dataset)}a0`,
        borderWidth: 0,
        pointRadius: 2.5,
      })),
    },
    options: {
      interaction: { mode: 'nearest' },
      scales: {
        x: {
          ...valueAxis(`${data.valueTitle} · each dot is a sample`, data.valueScale, look),
          position: 'top',
          suggestedMin: range.least,
          suggestedMax: range.most,
        },
        y: {
          ...axisStyle(data.categoryTitle, look),
          reverse: true,
          min: -0.5,
          max: categories.length - 0.5,
          afterBuildTicks: (axis) => (axis.ticks = categories.map((_, value) => ({ value }))),
          ticks: { color: look.text, autoSkip: false, callback: (value) => categories[Number(value)]?.label },
        },
      },
      plugins: {
        legend: legendStyle(data.seriesTitle, series.length, look),
        tooltip: {
          callbacks: {
            title: ([item]) => categories[dots[item.datasetIndex][item.dataIndex].point.category].label,
            label: (item) => `Median ${describeEstimate(dots[item.datasetIndex][item.dataIndex].point, data.unit)}`,
          },
        },
      },
    },
    plugins: [{ id: 'medians', afterDatasetsDraw: (chart) => drawMedians(chart) }],
  });
  return {
    height: Math.max(220, categories.length * (series.length * LANE_PITCH + 8) + 110),
    config,
    targetAt: (dataset, element) => dots[dataset][element].point.index,
  };
}
