import { expect, test } from 'vitest';
import { pagingOf } from '../../app/present/charts/any-chart.ts';

const range = (length) => Array.from({ length }, (_, at) => at);

test.each([
  ['bars', 125, 4],
  ['spread', 500, 1],
  ['lines', 10, 50],
  ['heatmap', 5, 100],
])('the pages of 500 cases as %s show each once, under its own label', (kind, categoryCount, seriesCount) => {
  const { size, total, pageAt } = pagingOf({
    kind,
    categories: range(categoryCount).map((at) => ({ label: `${at}` })),
    series: range(seriesCount).map((row) => ({
      label: `${row}`,
      points: range(categoryCount).map((category) => ({ category, index: row * categoryCount + category })),
    })),
  });
  const pages = range(Math.ceil(total / size)).map(pageAt);
  const shown = pages.flatMap(({ categories, series }) =>
    series.flatMap(({ label, points }) =>
      points.map(({ category, index }) => [index, label * categoryCount + Number(categories[category].label)]),
    ),
  );
  expect(pages.length).toBeGreaterThan(1);
  expect(shown.sort(([a], [b]) => a - b)).toEqual(range(500).map((index) => [index, index]));
});
