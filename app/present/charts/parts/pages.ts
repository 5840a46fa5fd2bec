import type { ChartData } from '../../../model/chart.ts';
import type { Pages } from '../drawing.ts';

export const MOST_BARS = 48;

export function pagesByCategory(data: ChartData): Pages<ChartData> {
  return {
    noun: 'rows',
    size: Math.ceil(MOST_BARS / Math.max(1, data.series.length)),
    total: data.categories.length,
    cut(first, count) {
      const series = data.series.map(({ label, points }) => ({
        label,
        points: points
          .filter(({ category }) => category >= first && category < first + count)
          .map((point) => ({ ...point, category: point.category - first })),
      }));
      return { ...data, categories: data.categories.slice(first, first + count), series };
    },
  };
}

export function pagesBySeries(data: ChartData, noun: string, size: number): Pages<ChartData> {
  const cut = (first: number, count: number): ChartData => ({
    ...data,
    series: data.series.slice(first, first + count),
  });
  return { noun, size, total: data.series.length, cut };
}
