// Splits a table's text into cells as it arrives, so that the text is never held whole.
// csv-parse holds each row whole, which may be the entire file, and knows neither aligned columns nor several
// kinds of comment.
import type { Place } from '../../../model/experiments/experiment.ts';
import { mistake } from '../../../model/experiments/mistake.ts';

const MAX_CELL_LENGTH = 2 ** 14;
const PART_CELLS = 2 ** 16;

export interface TableText {
  path: string;
  /** Starts from the top of the text on each call. */
  pieces(): Iterable<string>;
}

/** A row that is not empty. A very long one comes in several parts, to bound memory. */
export interface Row {
  line: number;
  cells: string[];
  /** The column of the first of `cells`. */
  offset: number;
  isEnded: boolean;
  /** Whether its first cell is in quotes. */
  isQuoted: boolean;
  /** The empty row just above. */
  gap?: { line: number; hasDelimiters: boolean };
  /** The comment just above. */
  comment?: string;
}

/** `column` counts from 0. */
export const placeIn = ({ path }: TableText, line: number, column = 0): Place => ({
  file: path,
  line,
  column: column + 1,
});

/** The start of a row, for a message. */
export const excerpt = ({ cells }: Row, delimiter: string): string => `"${cells.join(delimiter).slice(0, 40)}"`;

export const LINE_END = /\r\r\n|\r\n?|\n/;
/** What a spreadsheet writes in place of a value. It is no comment, and its row must not vanish. */
export const CELL_ERROR = /#(?:N\/[AD]|NV\b|[A-ZÀ-Þ\u0410-\u042f¡¿/0_]+[!?]|#+(?=[,;\t|] *[-+\d]))/;
export const COMMENT = new RegExp(` *(?:(?!${CELL_ERROR.source})#|%[% ]|//|\`\`\`|sep=.(?=[\r\n]))([^\r\n]*)`);

/** Its groups are a quoted cell, a bare cell, and the end of the row. A space stands for any run of blanks. */
function cellPattern(delimiter: string): RegExp {
  const [quoted, end] = ['"((?:[^"]|"")*)"', `(${LINE_END.source}|$)`];
  const source =
    delimiter === ' '
      ? `[ \t]*(?:${quoted}|([^ \t\r\n]*))(?:[ \t]*${end}|[ \t]+)`
      : ` *(?:${quoted} *|([^${delimiter}\r\n]*))(?:[${delimiter}]|${end})`;
  return new RegExp(source, 'y');
}

/** Gives the number of line breaks within the cell. */
function addCell(row: Row, [, quoted, bare, end]: (string | undefined)[]): number {
  row.isQuoted ||= quoted !== undefined && row.offset + row.cells.length === 0;
  row.cells.push((bare ?? quoted?.replaceAll('""', '"') ?? '').trim());
  row.isEnded = end !== undefined;
  return quoted && LINE_END.test(quoted) ? quoted.split(LINE_END).length - 1 : 0;
}

const [MINUS, POINT, ZERO, NINE] = [...'-.09'].map((sign) => sign.charCodeAt(0));

function endOfDigits(text: string, from: number): number {
  const most = Math.min(text.length, from + 64);
  for (let at = from; at < most; at++) {
    const code = text.charCodeAt(at);
    if ((code < ZERO || code > NINE) && code !== POINT && code !== MINUS) return at;
  }
  return most;
}

export function* rowsOf(table: TableText, delimiter: string): Generator<Row, void> {
  const [cell, comment] = [cellPattern(delimiter), new RegExp(`${COMMENT.source}(?:${LINE_END.source})?`, 'y')];
  const pieces = table.pieces()[Symbol.iterator]();
  const rowAt = (line: number, offset = 0): Row => ({
    line,
    cells: [],
    offset,
    isEnded: false,
    isQuoted: false,
    gap: undefined,
    comment: undefined,
  });
  let [text, at, line, hasMore, row] = ['', 0, 1, true, rowAt(1)];
  try {
    while (hasMore || at < text.length || row.cells.length + row.offset > 0) {
      if (hasMore && text.length - at <= 2 * MAX_CELL_LENGTH) {
        const next = pieces.next();
        hasMore = !next.done;
        [text, at] = [text.slice(at) + (next.done ? '' : next.value), 0];
        continue;
      }
      const column = row.offset + row.cells.length;
      const end = endOfDigits(text, at);
      const after = text[end];
      const isLast = after === '\n' || (after === '\r' && text[end + 1] === '\n');
      // Nearly every cell is a bare number, and this is several times as fast as the patterns.
      if (end > at && (isLast || (after === delimiter && after !== ' '))) {
        row.cells.push(text.slice(at, end));
        row.isEnded = isLast;
        at = end + (after === '\r' ? 2 : 1);
      } else {
        comment.lastIndex = cell.lastIndex = at;
        const remark = column === 0 ? comment.exec(text) : null;
        const found = remark ?? cell.exec(text);
        if (!found || found[0].length > MAX_CELL_LENGTH) {
          const place = placeIn(table, line, column);
          throw mistake(place, `A cell or a comment has at most ${MAX_CELL_LENGTH} characters. Check the delimiter.`);
        }
        at += found[0].length;
        if (remark) {
          row.line = ++line;
          row.comment = remark[1];
          continue;
        }
        line += addCell(row, found);
      }
      if (!row.isEnded && row.cells.length < PART_CELLS) continue;
      // pandas writes a missing value as "" where it is alone in its row.
      const isEmpty = row.isEnded && row.offset === 0 && !row.cells.some(Boolean) && !(column === 0 && row.isQuoted);
      if (!isEmpty) yield row;
      const gap = isEmpty ? { line: row.line, hasDelimiters: column > 0 } : undefined;
      row = row.isEnded ? rowAt(++line) : rowAt(row.line, column + 1);
      row.gap = gap;
    }
  } finally {
    pieces.return?.();
  }
}
