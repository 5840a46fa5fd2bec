import type { ChartData } from '../../../model/chart.ts';
import type { Drawing, Kind, Theme } from '../drawing.ts';
import { axisStyle, valueAxis, withWrappedTitle } from '../parts/axes.ts';
import { barChart, figuresOf, gridOf, lyingBars } from '../parts/bar-chart.ts';
import { pointsOf, rangeOf } from '../parts/estimates.ts';
import { intervals } from '../parts/intervals.ts';
import { pagesByCategory } from '../parts/pages.ts';

const UPRIGHT = { leastBars: 5, mostBars: 20, mostLabelCharacters: 80, height: 300 };
const BAR_PITCH = 19;
/** Leaves room for the label of the tallest upright bar. */
const HEADROOM = 1.08;

/** Upright where the bars fill the width and their labels fit side by side; otherwise lying, as tall as it takes. */
function draw(data: ChartData, theme: Theme, whole: ChartData): Drawing {
  const { categories } = data;
  const { grid, depth } = gridOf(data);
  const longestLabel = Math.max(...categories.map(({ label }) => label.length));
  const horizontal =
    categories.length * depth < UPRIGHT.leastBars ||
    categories.length * depth > UPRIGHT.mostBars ||
    categories.length * longestLabel > UPRIGHT.mostLabelCharacters;

  const values = { ...valueAxis(data.valueTitle, theme), ...rangeOf(pointsOf(whole)) };
  const shape = { borderRadius: 3, maxBarThickness: horizontal ? 20 : 96, barPercentage: 0.92, skipNull: true };
  const plugins = [intervals(theme, { estimateAt: (dataset, element) => grid[dataset][element], horizontal })];
  if (horizontal) {
    const rowHeight = depth * BAR_PITCH + 8;
    return lyingBars(data, theme, { shape, plugins, valueAxis: values, rowHeight, figures: figuresOf(whole) });
  }
  const scales = {
    x: { ...axisStyle(data.categoryTitle, theme, { grid: false }), ticks: { color: theme.text, autoSkip: false } },
    y: { ...withWrappedTitle(values, 30), suggestedMax: values.suggestedMax * HEADROOM },
  };
  const layout = { padding: { top: data.series.length > 1 ? 0 : 20 } };
  return barChart(data, theme, UPRIGHT.height, { shape, plugins, options: { layout, scales } });
}

export const bars: Kind<ChartData> = {
  reading: 'Bars are medians, and whiskers their 95 % intervals.',
  draw,
  pages: pagesByCategory,
};
