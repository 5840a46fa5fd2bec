import * as z from 'zod';
import type { Params } from '../workloads/workload.ts';

const place = z.number().int().nonnegative();

/** What there may be to see of an array. `difference` is the size of that between its output and its expected values. */
export const ASPECTS = ['output', 'expected', 'difference', 'input'] as const;
export type Aspect = (typeof ASPECTS)[number];

/** The name under which a preview saves it. No array's name has a dot. */
export const savedName = (name: string, aspect: Aspect): string => (aspect === 'output' ? name : `${name}.${aspect}`);

/** What one launch of one case came to. */
export interface Preview {
  params: Params;
  /** The outputs come first. */
  arrays: { name: string; aspects: Aspect[] }[];
  /** Why the case failed. A wrong one still has outputs. */
  message: string | null;
  /** The start of what the kernel printed. */
  printed: string;
}

/** One plane of one array, as a picture or as a page of numbers. */
export const outputViewSchema = z.object({
  name: z.string().max(200),
  aspect: z.enum(ASPECTS),
  mode: z.enum(['heatmap', 'values']),
  /** Of structs. */
  field: z.string().max(2000).optional(),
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
  /** In a heat map of structs: the field that it shows, and those to choose from. */
  field?: string;
  fields?: { id: string; label: string }[];
  /** In a table of structs, each row is one of them, and these name its numbers. */
  headings?: string[];
}
