import type { ChartData } from '../../app/model/chart.ts';

const MOST_BARS = 48;
const MOST_LINES = 8;
const MOST_HEAT_ROWS = 40;

/** How a chart too big to read at once is cut into pages. */
export interface Paging {
  noun: string;
  size: number;
  total: number;
  pageAt(page: number): ChartData;
}

function categoriesFrom(data: ChartData, first: number, count: number): ChartData {
  const series = data.series.map(({ label, points }) => ({
    label,
    points: points
      .filter(({ category }) => category >= first && category < first + count)
      .map((point) => ({ ...point, category: point.category - first })),
  }));
  return { ...data, categories: data.categories.slice(first, first + count), series };
}

export function pagingOf(data: ChartData): Paging {
  const byCategory = data.kind === 'bars' || data.kind === 'spread';
  const total = (byCategory ? data.categories : data.series).length;
  const mostSeries = data.kind === 'lines' ? MOST_LINES : MOST_HEAT_ROWS;
  const size = byCategory ? Math.ceil(MOST_BARS / Math.max(1, data.series.length)) : mostSeries;
  return {
    noun: data.kind === 'lines' ? 'lines' : 'rows',
    size,
    total,
    pageAt(page) {
      const first = Math.min(page, Math.max(0, Math.ceil(total / size) - 1)) * size;
      return byCategory
        ? categoriesFrom(data, first, size)
        : { ...data, series: data.series.slice(first, first + size) };
    },
  };
}
