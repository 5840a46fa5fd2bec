import type { ChartConfiguration } from 'chart.js';
import { pointLabel } from '../../../analysis/findings/warnings.ts';
import type { ChartData } from '../../../model/chart.ts';
import type { Drawing, Kind, Theme } from '../drawing.ts';
import { axisStyle, valueAxis, withWrappedTitle } from '../parts/axes.ts';
import { pointsOf, rangeOf, tooltipOf } from '../parts/estimates.ts';
import { intervals } from '../parts/intervals.ts';
import { legendOf } from '../parts/legend.ts';
import { pagesByCategory } from '../parts/pages.ts';
import { ABOVE_ROWS, barData, gridOf, roomFor, rowAxis, VALUE_AXIS_HEIGHT } from '../parts/rows.ts';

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

  const { legend, legendHeight } = legendOf(data.seriesTitle, data.series, theme);
  const { y, rowTitle } = rowAxis(data.categoryTitle, categories, theme);
  const values = { ...valueAxis(data.valueTitle, theme), ...rangeOf(pointsOf(whole)) };
  const names = {
    ...axisStyle(data.categoryTitle, theme, { grid: false }),
    ticks: { color: theme.text, autoSkip: false },
  };
  const whiskers = intervals(theme, { estimateAt: (dataset, element) => grid[dataset][element], horizontal });
  const config: ChartConfiguration<'bar'> = {
    type: 'bar',
    data: barData(data, theme, {
      borderRadius: 3,
      maxBarThickness: horizontal ? 20 : 96,
      barPercentage: 0.92,
      categoryPercentage: 0.8,
      skipNull: true,
    }),
    options: {
      indexAxis: horizontal ? 'y' : 'x',
      layout: {
        padding: horizontal ? { right: roomFor(pointsOf(whole).map(pointLabel)) } : { top: legend.display ? 0 : 20 },
      },
      scales: horizontal
        ? { x: { ...values, ...ABOVE_ROWS }, y }
        : { x: names, y: { ...withWrappedTitle(values, 30), suggestedMax: values.suggestedMax * HEADROOM } },
      plugins: { legend },
    },
    plugins: horizontal ? [whiskers, rowTitle] : [whiskers],
  };
  const lyingHeight = VALUE_AXIS_HEIGHT + categories.length * (depth * BAR_PITCH + 8);
  return {
    title: data.title,
    height: legendHeight + (horizontal ? lyingHeight : UPRIGHT.height),
    config,
    tooltipAt: (dataset, element) => tooltipOf(data, dataset, grid[dataset][element]),
  };
}

export const bars: Kind<ChartData> = {
  reading: 'Bars are medians, and whiskers their 95 % intervals.',
  draw,
  pages: pagesByCategory,
};
