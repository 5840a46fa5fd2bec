import type { ChartData } from '../../../model/chart.ts';
import type { Drawing, Kind, Theme } from '../drawing.ts';
import { fixedAxis } from '../parts/axes.ts';
import { lyingBars, marginFigures } from '../parts/bar-chart.ts';
import { pagesByCategory } from '../parts/pages.ts';

/** Lying bars, each made of every series' share in percent, with its category's total at the right. */
function draw(data: ChartData, theme: Theme): Drawing {
  const totals = data.categories.map(({ total }) => total ?? '');
  return lyingBars(data, theme, {
    shape: { barPercentage: 0.8, categoryPercentage: 1 },
    stacked: true,
    valueAxis: fixedAxis(data.valueTitle, theme, [0, 100]),
    rowHeight: 20,
    figures: totals,
    plugins: [marginFigures(theme, (dataset, element) => (dataset === 0 ? totals[element] : undefined))],
  });
}

export const stacked: Kind<ChartData> = {
  reading: 'Pieces are shares of the median beside each bar.',
  draw,
  pages: pagesByCategory,
};
