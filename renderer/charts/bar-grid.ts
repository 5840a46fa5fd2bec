// What plain and stacked bars have in common.
import type { ChartDataset, ChartOptions } from 'chart.js';
import type { ChartData, ChartPoint } from '../../app/model/chart.ts';
import { describeEstimate, legendStyle } from './drawing.ts';
import type { Look } from './look.ts';

/** By series, then by category. */
type Grid = (ChartPoint | undefined)[][];

export function gridOf({ categories, series }: ChartData): Grid {
  return series.map(({ points }) => categories.map((_, at) => points.find(({ category }) => category === at)));
}

export function barData(
  { categories, series }: ChartData,
  grid: Grid,
  look: Look,
  shape: Partial<ChartDataset<'bar'>>,
): { labels: string[]; datasets: ChartDataset<'bar'>[] } {
  return {
    labels: categories.map(({ label }) => label),
    datasets: series.map(({ label }, dataset) => ({
      ...shape,
      label,
      data: grid[dataset].map((point) => point?.value ?? null),
      backgroundColor: look.series(dataset),
      pointStyle: 'rectRounded',
    })),
  };
}

export function barPlugins(
  { series, seriesTitle, unit }: ChartData,
  grid: Grid,
  look: Look,
): ChartOptions<'bar'>['plugins'] {
  return {
    legend: legendStyle(seriesTitle, series.length, look),
    tooltip: {
      callbacks: {
        label({ datasetIndex, dataIndex }) {
          const point = grid[datasetIndex][dataIndex];
          return point && `${series[datasetIndex].label}: ${describeEstimate(point, unit)}`;
        },
      },
    },
  };
}
