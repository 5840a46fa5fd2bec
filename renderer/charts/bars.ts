import type { ChartConfiguration } from 'chart.js';
import type { ChartData } from '../../app/model/chart.ts';
import { barData, barPlugins, gridOf } from './bar-grid.ts';
import { axisStyle, linearAxis, type Drawing, type Range } from './drawing.ts';
import { intervalsPlugin } from './intervals.ts';
import type { Look } from './look.ts';

const UPRIGHT = { mostBars: 20, mostLabelCharacters: 80, height: 300 };
const BAR_PITCH = 15;
/** Leaves room for the label of the longest bar. */
const HEADROOM = 1.08;

/** Upright while the labels fit side by side; otherwise lying, and as tall as it takes. */
export function drawBars(data: ChartData, range: Range, look: Look): Drawing {
  const { categories, series } = data;
  const grid = gridOf(data);
  const mostInGroup = Math.max(...categories.map((_, at) => grid.filter((row) => row[at]).length));
  const longestLabel = Math.max(...categories.map(({ label }) => label.length));
  const horizontal =
    categories.length * mostInGroup > UPRIGHT.mostBars ||
    categories.length * longestLabel > UPRIGHT.mostLabelCharacters;

  const config = (): ChartConfiguration<'bar'> => {
    const values = { ...linearAxis(data.valueTitle, look), beginAtZero: true, suggestedMax: range.most * HEADROOM };
    const style = axisStyle(data.categoryTitle, look, { grid: false });
    const names = { ...style, ticks: { color: look.text, autoSkip: false } };
    return {
      type: 'bar',
      data: barData(data, grid, look, {
        borderRadius: 3,
        maxBarThickness: horizontal ? 24 : 96,
        barPercentage: 0.92,
        categoryPercentage: 0.8,
        skipNull: true,
      }),
      options: {
        indexAxis: horizontal ? 'y' : 'x',
        layout: { padding: horizontal ? { right: 44 } : { top: series.length > 1 ? 0 : 20 } },
        scales: horizontal ? { x: { ...values, position: 'top' }, y: names } : { x: names, y: values },
        plugins: barPlugins(data, grid, look),
      },
      plugins: [
        intervalsPlugin({
          estimateAt: (dataset, element) => grid[dataset][element],
          colourOf: () => look.text,
          labelColour: look.text,
          horizontal,
        }),
      ],
    };
  };
  const rowsHeight = categories.length * (mostInGroup * BAR_PITCH + 8);
  return {
    height: horizontal ? Math.max(200, rowsHeight + (series.length > 1 ? 84 : 56)) : UPRIGHT.height,
    config,
    targetAt: (dataset, element) => grid[dataset][element]?.index,
  };
}
