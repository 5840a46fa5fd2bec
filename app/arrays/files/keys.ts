import * as z from 'zod';

export const MAX_TITLE_ROWS = 1000;

const column = z.union([z.string(), z.number(), z.boolean()]);
const rows = z.union([z.boolean(), z.int().min(0).max(MAX_TITLE_ROWS)]);

const tableKeys = z.object({
  columns: z
    .union([column, z.array(column)])
    .optional()
    .describe('Which columns of a table, by heading or by number from 0.'),
  header: rows.optional().describe('Rows of a table above its numbers. Comments and empty rows do not count.'),
  footer: rows.optional().describe('Rows of a table below its numbers, such as totals.'),
  delimiter: z.enum([',', ';', '|', ':', 'tab', 'space', '\t', ' ']).optional().describe("Between a table's columns."),
  decimal: z.enum(['.', ',']).optional().describe("A table's decimal mark."),
  thousands: z.enum([',', '.', ' ', "'", '_']).optional().describe('What groups the digits of a number in a table.'),
  gaps: z.enum(['skip']).optional().describe('Empty rows among the numbers of a table are not missing values.'),
});

/** The keys that name a data file and say how to read it, in an argument or an expectation. */
export const dataFileKeys = z.object({
  file: z.string().optional().describe('A .npy or .npz file, a table of numbers, or raw little-endian binary.'),
  format: z.enum(['npy', 'npz', 'table', 'raw']).optional().describe("Left out: it follows from the file's contents."),
  array: z
    .string()
    .optional()
    .describe('Which array of an .npz file. Left out: the only one, or the one of this name.'),
  ...tableKeys.shape,
});

export type TableKeys = z.infer<typeof tableKeys>;
export type DataFileKeys = z.infer<typeof dataFileKeys>;
export type DataFormat = NonNullable<DataFileKeys['format']>;

export const TABLE_KEYS = tableKeys.keyof().options;
