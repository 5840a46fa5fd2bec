import type { OutputPage, OutputView } from '../model/results/outputs.ts';

const MOST_PIXELS_ACROSS = 256;
const MOST_COMPONENTS = 4;
export const VALUES_PAGE = { rows: 16, columns: 4 };

const sequence = (count: number, first = 0, step = 1): number[] =>
  Array.from({ length: Math.max(0, count) }, (_, at) => first + at * step);

export const pageOf = (count: number, start: number, length: number): number[] =>
  sequence(Math.min(count, length), Math.max(0, Math.min(start, count - length)));

export function gapBetween(value: number | bigint, expected: number | bigint): number {
  if (typeof value === 'bigint' && typeof expected === 'bigint') return Math.abs(Number(value - expected));
  return Object.is(value, expected) ? 0 : Math.abs(Number(value) - Number(expected));
}

const stepOf = (count: number): number => Math.ceil(count / MOST_PIXELS_ACROSS);

function everyNth(count: number): number[] {
  const step = stepOf(count);
  return sequence(Math.ceil(count / step), 0, step);
}

function statisticsOf(
  count: number,
  valueAt: (at: number) => number,
): Pick<OutputPage, 'statistics' | 'nonFiniteCount'> {
  let [min, max, sum, finite] = [Infinity, -Infinity, 0, 0];
  for (let at = 0; at < count; at++) {
    const value = valueAt(at);
    if (!Number.isFinite(value)) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    sum += value;
    finite += 1;
  }
  return { statistics: finite > 0 ? { min, max, mean: sum / finite } : null, nonFiniteCount: count - finite };
}

/** A short last extent is taken for the components of a vector, and those before the last two for planes. */
export function outputPage(
  shape: number[],
  values: ArrayLike<number>,
  view: OutputView,
  endsInComponents = false,
): OutputPage {
  const last = shape.at(-1) ?? 1;
  const hasComponents =
    endsInComponents || (shape.length > 1 && last <= MOST_COMPONENTS && shape[shape.length - 2] > MOST_COMPONENTS);
  const [componentCount, extents] = hasComponents ? [last, shape.slice(0, -1)] : [1, shape];
  const size = extents.slice(-2).reduce((total, extent) => total * extent, 1);
  const planeCount = values.length / componentCount / size;
  const isWrapped = extents.length < 2;
  const isPicture = view.mode === 'heatmap';
  const wrapAt = isPicture ? 2 ** Math.ceil(Math.log2(size * 2) / 2) : VALUES_PAGE.columns;
  const columnCount = isWrapped ? Math.min(size, wrapAt) : extents[extents.length - 1];
  const rowCount = Math.ceil(size / columnCount);

  const first =
    Math.min(view.plane, planeCount - 1) * size * componentCount + Math.min(view.component, componentCount - 1);
  const valueAt = (at: number): number => values[first + at * componentCount];
  const startRow = isWrapped ? Math.floor(view.row / columnCount) : view.row;
  const rows = isPicture ? everyNth(rowCount) : pageOf(rowCount, startRow, VALUES_PAGE.rows);
  const columns = isPicture ? everyNth(columnCount) : pageOf(columnCount, view.column, VALUES_PAGE.columns);
  // Taking every nth would miss a lone wrong value, so a pixel of differences shows the largest that it stands for.
  const [height, width] = [rowCount, columnCount].map((count) =>
    isPicture && view.aspect === 'difference' ? stepOf(count) : 1,
  );
  const cellAt = (row: number, column: number): number => {
    let largest = -Infinity;
    for (let y = row; y < row + height; y++)
      for (let x = column; x < Math.min(column + width, columnCount) && y * columnCount + x < size; x++)
        largest = Math.max(largest, valueAt(y * columnCount + x));
    return largest;
  };
  const cells = rows.map((row) =>
    columns.map((column) => (row * columnCount + column < size ? cellAt(row, column) : null)),
  );
  const layout = { shape, planeCount, componentCount, isWrapped, rowCount, columnCount };
  return { ...layout, ...statisticsOf(size, valueAt), rows, columns, cells };
}
