import type { ChartConfiguration } from 'chart.js';
import type { ChartData } from '../../app/model/chart.ts';
import { axisStyle, describeEstimate, legendStyle, linearAxis, type Drawing, type Range } from './drawing.ts';
import type { Look } from './look.ts';

const ROW_PITCH = 21;

/** Lying bars, each made of one piece from every series, with its total on a second axis at the right. */
export function drawStacked(data: ChartData, _range: Range, look: Look): Drawing {
  const { categories, series } = data;
  const grid = series.map(({ points }) => categories.map((_, at) => points.find(({ category }) => category === at)));
  const config = (): ChartConfiguration<'bar'> => {
    const names = { ...axisStyle('', look, { grid: false }), ticks: { color: look.text, autoSkip: false } };
    return {
      type: 'bar',
      data: {
        labels: categories.map(({ label }) => label),
        datasets: series.map(({ label }, dataset) => ({
          label,
          data: grid[dataset].map((point) => point?.value ?? null),
          backgroundColor: look.series(dataset),
          barPercentage: 0.8,
          categoryPercentage: 1,
          pointStyle: 'rectRounded',
        })),
      },
      options: {
        indexAxis: 'y',
        scales: {
          x: { ...linearAxis(data.valueTitle, look), stacked: true, max: 100 },
          y: { ...names, stacked: true },
          totals: {
            ...names,
            type: 'category',
            axis: 'y',
            position: 'right',
            offset: true,
            labels: categories.map(({ total }) => total ?? ''),
          },
        },
        plugins: {
          legend: legendStyle(data.seriesTitle, series.length, look),
          tooltip: {
            callbacks: {
              label({ datasetIndex, dataIndex }) {
                const point = grid[datasetIndex][dataIndex];
                return point && `${series[datasetIndex].label}: ${describeEstimate(point, data.unit)}`;
              },
            },
          },
        },
      },
    };
  };
  return {
    height: categories.length * ROW_PITCH + 90,
    config,
    targetAt: (dataset, element) => grid[dataset][element]?.index,
  };
}
