/** A table of plain text, which HTML, Markdown and the terminal each draw in their own way. */
export interface Table {
  columns: { title: string; isNumeric?: boolean }[];
  rows: TableRow[];
}

export interface TableRow {
  cells: Cell[];
  /** The first row of a problem. */
  startsGroup?: boolean;
}

export interface Cell {
  text: string;
  /** Follows the text in a quieter voice, such as an interval. */
  aside?: string;
  /** Those of the results that its figure rests on. */
  warnings?: string[];
  tone?: 'good' | 'warn' | 'bad' | 'muted';
}
