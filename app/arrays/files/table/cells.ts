// Walks the cells that hold a table's values, and refuses rows that would put a value in the wrong place.
import { mistake, type Mistake } from '../../../model/experiments/mistake.ts';
import { plural } from '../../../model/format.ts';
import type { Body } from './ambiguities.ts';
import type { Layout } from './layout.ts';
import { isNumber } from './numbers.ts';
import { placeIn, rowsOf, type Row, type TableText } from './rows.ts';

/** Returns true to stop the walk. */
export type CellVisitor = (cell: string, line: number, column: number) => boolean | void;

export interface Region {
  table: TableText;
  layout: Layout;
  /** How many rows of numbers to read. Infinity unless a footer follows them. */
  rowLimit: number;
  /** Follows the message about a row of another length. */
  raggedAdvice: string;
}

const lastNumberOf = ({ cells }: Row): number => cells.findLastIndex(isNumber);

/** Returns undefined if `visit` stopped the walk. */
export function walkCells({ table, layout, rowLimit, raggedAdvice }: Region, visit: CellVisitor): Body | undefined {
  const { delimiter, chosen, dropped, sample, above } = layout;
  const [first] = sample;
  const ragged = (line: number, length: number, usual: number): Mistake =>
    mistake(
      placeIn(table, line, Math.min(length, usual)),
      `This row has ${plural(length, 'column')}, and line ${first.line} has ${usual}. ${raggedAdvice}`,
    );
  const asHeader = `, or leave out this row with header: ${above.length + 1}`;
  const empty = (line: number, column: number): Mistake =>
    mistake(
      placeIn(table, line, column),
      `Column ${column + 1} has no value. Write one, or nan${line === first.line ? asHeader : ''}.`,
    );

  // Under a title, an empty row is only spacing. A title has one cell, and mostly several words.
  const lastAbove = above.at(-1)?.cells.filter(Boolean) ?? [];
  const isUnderHeadings = lastAbove.length === layout.width && (layout.width > 1 || !/\w \w/.test(lastAbove[0]));
  const body: Body = { rows: 0, last: first };
  // A row that comes in parts shows its width only at its end.
  let width = first.isEnded ? layout.width : Infinity;
  let next = 0;
  const picked: string[] = [];
  for (const row of rowsOf(table, delimiter)) {
    const { line, cells, offset, gap } = row;
    if (line < first.line) continue;
    // A spreadsheet saves the empty cell of a single column as an empty line.
    if (gap && (gap.hasDelimiters || width === 1) && (body.rows > 0 || isUnderHeadings)) body.gapLine ??= gap.line;
    if (chosen) {
      // Rows may differ in trailing text, but an extra or missing number shifts the chosen columns.
      if (first.isEnded && cells.length !== first.cells.length && lastNumberOf(row) !== lastNumberOf(first))
        throw ragged(line, cells.length, first.cells.length);
      chosen.forEach((column, at) => {
        if (column >= offset) picked[at] = cells[column - offset] ?? '';
      });
      for (let at = 0; row.isEnded && at < chosen.length; at++) {
        if (picked[at] === '') throw empty(line, chosen[at]);
        if (visit(picked[at], line, chosen[at])) return undefined;
      }
    } else {
      for (let at = 0; at < cells.length; at++) {
        const column = offset + at;
        if (cells[at] === '' || (column === 0 && dropped.has(0) && first.cells[0] !== '')) continue;
        while (dropped.has(next)) next++;
        if (column >= width) throw ragged(line, offset + cells.length, width);
        if (column < next) throw empty(first.line, column);
        if (column > next) throw empty(line, next);
        if (visit(cells[at], line, column)) return undefined;
        next++;
      }
      if (!row.isEnded) continue;
      if (width === Infinity) width = next;
      while (dropped.has(next)) next++;
      if (next < width) throw next < offset + cells.length ? empty(line, next) : ragged(line, next, width);
      next = 0;
    }
    if (!row.isEnded) continue;
    body.last = row;
    if (++body.rows === rowLimit) break;
  }
  return body;
}
