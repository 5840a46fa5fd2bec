import type { ChartConfiguration } from 'chart.js';
import type { ChartData } from '../../../model/chart.ts';
import type { Drawing, Kind, Theme } from '../drawing.ts';
import { fixedAxis } from '../parts/axes.ts';
import { tooltipOf } from '../parts/estimates.ts';
import { legendOf } from '../parts/legend.ts';
import { pagesByCategory } from '../parts/pages.ts';
import { ABOVE_ROWS, barData, gridOf, marginFigures, roomFor, rowAxis, VALUE_AXIS_HEIGHT } from '../parts/rows.ts';

const ROW_PITCH = 20;

/** Lying bars, each made of one piece from every series, with its total at the right. */
function draw(data: ChartData, theme: Theme): Drawing {
  const { grid } = gridOf(data);
  const totals = data.categories.map(({ total }) => total ?? '');
  const { legend, legendHeight } = legendOf(data.seriesTitle, data.series, theme);
  const { y, rowTitle } = rowAxis(data.categoryTitle, data.categories, theme);
  const config: ChartConfiguration<'bar'> = {
    type: 'bar',
    data: barData(data, theme, { barPercentage: 0.8, categoryPercentage: 1 }),
    options: {
      indexAxis: 'y',
      layout: { padding: { right: roomFor(totals) } },
      scales: {
        x: { ...fixedAxis(data.valueTitle, theme, [0, 100]), ...ABOVE_ROWS, stacked: true },
        y: { ...y, stacked: true },
      },
      plugins: { legend },
    },
    plugins: [rowTitle, marginFigures(theme, (dataset, element) => (dataset === 0 ? totals[element] : undefined))],
  };
  return {
    title: data.title,
    height: legendHeight + VALUE_AXIS_HEIGHT + totals.length * ROW_PITCH,
    config,
    tooltipAt: (dataset, element) => tooltipOf(data, dataset, grid[dataset][element]),
  };
}

export const stacked: Kind<ChartData> = {
  reading: 'Pieces are shares of the median beside each bar.',
  draw,
  pages: pagesByCategory,
};
