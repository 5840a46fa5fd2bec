import { expect, test } from 'vitest';
import { outputPage } from '../../app/present/output-page.ts';

const counting = (count) => Float64Array.from({ length: count }, (_, at) => at);
const view = (changes) => ({ name: 'out', mode: 'values', plane: 0, component: 0, row: 0, column: 0, ...changes });

test('one component of one plane is picked out', () => {
  const page = outputPage([2, 5, 6, 4], counting(240), view({ plane: 1, component: 2, column: 1 }));
  expect(page).toMatchObject({ planeCount: 2, componentCount: 4, rowCount: 5, columns: [1, 2, 3, 4] });
  expect(page.cells[1][0]).toBe(120 + 24 + 4 + 2);
  expect(page.statistics).toEqual({ min: 122, max: 238, mean: 180 });
});

test('one dimension is wrapped, and a start beyond its end shows the last page', () => {
  const page = outputPage([101], counting(101), view({ row: 5000 }));
  expect(page.cells.at(-1)).toEqual([100, null, null, null]);
});

test('a large picture is sampled, but its statistics see every value', () => {
  const values = counting(1024 * 1024);
  values[1] = NaN;
  const page = outputPage([1024, 1024], values, view({ mode: 'heatmap' }));
  expect([page.cells.length, page.cells[1][1], page.nonFiniteCount]).toEqual([256, 4 * 1024 + 4, 1]);
  expect(page.statistics.max).toBe(1024 * 1024 - 1);
});
