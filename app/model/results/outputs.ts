import * as z from 'zod';

const place = z.number().int().nonnegative();

/** One plane of one output array, as a picture or as a page of numbers. */
export const outputViewSchema = z.object({
  name: z.string().max(200),
  mode: z.enum(['heatmap', 'values']),
  plane: place,
  component: place,
  /** Where a page of values starts. In an array of one dimension, `row` is the index. */
  row: place,
  column: place,
});
export type OutputView = z.infer<typeof outputViewSchema>;

export interface OutputPage {
  /** As NumPy: slowest first. */
  shape: number[];
  planeCount: number;
  componentCount: number;
  /** The array has one dimension, and is wrapped into rows. */
  isWrapped: boolean;
  rowCount: number;
  columnCount: number;
  /** Of the whole plane's finite values; null where it has none. */
  statistics: { min: number; max: number; mean: number } | null;
  nonFiniteCount: number;
  /** The rows and columns that `cells` holds: a heat map of a large plane takes every nth. */
  rows: number[];
  columns: number[];
  /** Null beyond the end of a wrapped array. */
  cells: (number | null)[][];
}
