import type { Verdict } from './results/comparison.ts';

export type Tone = 'good' | 'warn' | 'bad' | 'muted';

/** A table of plain text, which each surface draws in its own way. */
export interface Table {
  columns: Column[];
  rows: TableRow[];
}

export interface Column {
  title: string;
  /** Of its cells' figures, which leave it out. */
  unit?: string;
  isNumeric?: boolean;
  /** Explains the title. */
  hint?: string;
  /** The window can sort by it. This is the direction of the first click. */
  sorts?: 'ascending' | 'descending';
  /** `main` stands out, and `optional` is the first to go where there is no room. */
  weight?: 'main' | 'optional';
  /** The last column, which must stay in sight however narrow the page is. */
  isPinned?: boolean;
  /** It names the row, and wraps to make room for a pinned column. */
  givesWay?: boolean;
}

export interface TableRow {
  readonly cells: Cell[];
  /** The first row of a problem. */
  startsGroup?: boolean;
  /** Of the result that the row stands for, which a click opens. */
  index?: number;
  /** Stands in place of the row's empty cells. */
  message?: string;
}

export interface Cell {
  text: string;
  /** Follows the text in a quieter voice, such as an interval. */
  aside?: string;
  /** Makes the aside a judgement of the figure. */
  asideTone?: Tone;
  tone?: Tone;
  /** Those of the results that its figure rests on. Every surface marks the cell, and gives their text. */
  warnings?: string[];
  /** What a reader should know of the row. One with a `tag` is important enough to be named in the cell. */
  notes?: { text: string; tag?: string }[];
  hint?: string;
  /** Without one, the row sorts last. */
  sortKey?: number | string;
  /** The window draws it as a badge, with an icon for its meaning. */
  badge?: 'correct' | 'failed' | 'status' | Verdict;
  /** The window draws a bar of this length, from 0 to 1. */
  bar?: { length: number; isLeading: boolean };
  /** The window draws a dot on an interval. Both run from -1 to 1, around a line at 0. */
  dot?: { at: number; interval?: number[]; tone?: Tone };
}

export const NOT_APPLICABLE: Cell = { text: '–', tone: 'muted' };

/** A column together with the way to fill it, so that the two cannot drift apart. */
export type Field<Item> = Column & { cellOf: (item: Item) => Cell };

/** Cells are made when first read: the window redraws a run of thousands of cases every second, and shows a hundred. */
export function tableOf<Item>(
  given: (Field<Item> | false)[],
  items: readonly Item[],
  rowOf?: (item: Item) => Omit<TableRow, 'cells'>,
): Table {
  const fields = given.filter((field) => field !== false);
  const rows = items.map((item) => {
    let cells: Cell[] | undefined;
    return {
      ...rowOf?.(item),
      get cells() {
        return (cells ??= fields.map(({ cellOf }) => cellOf(item)));
      },
    };
  });
  return { columns: fields.map(({ cellOf: _, ...column }) => column), rows };
}

export function plainTable(titles: string[], rows: string[][]): Table {
  return {
    columns: titles.map((title) => ({ title })),
    rows: rows.map((row) => ({ cells: row.map((text) => ({ text })) })),
  };
}
