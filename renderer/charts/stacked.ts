import type { ChartConfiguration } from 'chart.js';
import type { ChartData } from '../../app/model/chart.ts';
import { barData, barPlugins, gridOf } from './bar-grid.ts';
import { axisStyle, linearAxis, type Drawing, type Range } from './drawing.ts';
import type { Look } from './look.ts';

const ROW_PITCH = 21;

/** Lying bars, each made of one piece from every series, with its total on a second axis at the right. */
export function drawStacked(data: ChartData, _range: Range, look: Look): Drawing {
  const { categories } = data;
  const grid = gridOf(data);
  const config = (): ChartConfiguration<'bar'> => {
    const names = { ...axisStyle('', look, { grid: false }), ticks: { color: look.text, autoSkip: false } };
    return {
      type: 'bar',
      data: barData(data, grid, look, { barPercentage: 0.8, categoryPercentage: 1 }),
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
        plugins: barPlugins(data, grid, look),
      },
    };
  };
  return {
    height: categories.length * ROW_PITCH + 90,
    config,
    targetAt: (dataset, element) => grid[dataset][element]?.index,
  };
}
