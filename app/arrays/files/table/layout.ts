// Where a table's numbers are: below which rows, and in which columns.
import { InputError, unknownName } from '../../../model/errors.ts';
import { mistake } from '../../../model/experiments/mistake.ts';
import { asList } from '../../../model/lists.ts';
import { MAX_TITLE_ROWS, type TableKeys } from '../keys.ts';
import { givenDelimiter, guessDelimiter, headLines } from './delimiter.ts';
import { isNumber } from './numbers.ts';
import { CELL_ERROR, excerpt, placeIn, rowsOf, type Row, type TableText } from './rows.ts';

const SAMPLE_ROWS = 200;
const SAMPLE_CELLS = 2 ** 17;
const MISSING = new RegExp(
  `^([Nn][./][AaDd]\\.?|NA|na|ND|<NA>|NaT|[Nn]ull|NULL|None|nil|[Mm]issing|MISSING|TBD|${CELL_ERROR.source}.*)$`,
);
const RULE = /^:?(-{3,}|={3,}|_{3,}):?$/;

export interface Layout {
  delimiter: string;
  isDelimiterGiven: boolean;
  /** The top of the text, as written. */
  lines: string[];
  /** Titles, headings and units. */
  above: Row[];
  /** The rows of `above` that have a cell for each column. */
  headings: string[][];
  /** The first rows of numbers. */
  sample: Row[];
  /** The number of columns in the first row of numbers. */
  width: number;
  /** The columns to read, in order. Null: all but `dropped`. */
  chosen: number[] | null;
  /** Empty columns and row labels. */
  dropped: Set<number>;
}

/** The length of a row, without the empty cells at its end. */
export const extentOf = (cells: string[]): number => cells.findLastIndex(Boolean) + 1;

export function countsUp(cells: string[], from: number): boolean {
  return cells.every((cell, at) => cell === String(from + at));
}

export const firstColumn = (rows: Row[]): string[] => rows.map(({ cells }) => cells[0]);

function hasNumbers({ cells }: Row): boolean {
  return cells.some((cell) => /\d/.test(cell) && isNumber(cell)) || isAllNumbers(cells);
}

function isAllNumbers(cells: string[]): boolean {
  return cells.some(Boolean) && cells.every((cell) => cell === '' || isNumber(cell));
}

/** A row whose values are missing or mistyped must not pass for headings, or all later values would move up. */
function isSpoiltValues({ cells }: Row, isTop: boolean): boolean {
  const filled = cells.filter(Boolean);
  const isSpoilt = (cell: string): boolean => MISSING.test(cell) || (!/\p{L}/u.test(cell) && !RULE.test(cell));
  if (isTop) return filled.every(isSpoilt);
  // Below headings, a dash or a % is a unit.
  return (
    filled.length === 0 || filled.some((cell) => MISSING.test(cell) || (isSpoilt(cell) && /^\P{N}?\p{N}/u.test(cell)))
  );
}

function countHeaderRows(rows: Row[]): number {
  let first = rows.findIndex(hasNumbers);
  if (first < 0) return first;
  // What pandas writes for unnamed columns and rows.
  const [corner, ...names] = rows[0].cells;
  const labels = firstColumn(rows.slice(1));
  if (corner === '' && countsUp(names, 0) && first === 0 && labels.length > 0 && countsUp(labels, 0)) return 1;
  // Details such as "Samples,4" may stand above the headings.
  const full = rows.findIndex(({ cells }) => isAllNumbers(cells));
  const isDetail = ({ cells }: Row): boolean => /^\p{L}/u.test(cells[0]) && !isNumber(cells[0]);
  if (full > first && !hasNumbers(rows[full - 1]) && rows.slice(first, full - 1).every(isDetail)) first = full;
  const width = extentOf(rows[first].cells);
  const isAsWide = ({ cells }: Row): boolean => extentOf(cells) <= width && cells.length >= width;
  while (first > 0 && isAsWide(rows[first - 1]) && isSpoiltValues(rows[first - 1], first === 1)) first--;
  return first;
}

function topRows(table: TableText, delimiter: string, header: number): Row[] {
  const rows: Row[] = [];
  let [numeric, cells] = [0, 0];
  for (const row of rowsOf(table, delimiter)) {
    if (row.offset > 0) continue;
    rows.push(row);
    cells += row.cells.length;
    if (rows.length > header && (numeric > 0 || hasNumbers(row))) numeric++;
    if (numeric >= SAMPLE_ROWS || rows.length - numeric > MAX_TITLE_ROWS) break;
    if (cells > (numeric >= 3 ? 1 : 4) * SAMPLE_CELLS) break;
  }
  return rows;
}

/** pandas and R put row labels first, under an empty heading. */
function hasRowLabels(headings: string[][], sample: Row[]): boolean {
  const isUsed = (at: number): boolean => Boolean(sample[0].cells[at]);
  const named = headings.filter((cells, at) => cells.filter(Boolean).length > 1 || at === headings.length - 1);
  return (
    extentOf(sample[0].cells) > 1 &&
    named.every(([corner]) => corner === '' || corner === 'Unnamed: 0') &&
    named.some((cells) => cells.every((cell, at) => at === 0 || cell !== '' || !isUsed(at)))
  );
}

function findColumn(column: string | number | boolean, headings: string[][], { cells }: Row): number {
  if (typeof column === 'number') {
    if (Number.isInteger(column) && column >= 0 && column < cells.length) return column;
    throw new InputError(`There is no column ${column}: the table's are numbered from 0 to ${cells.length - 1}.`);
  }
  const name = String(column).trim().normalize();
  for (const fold of [(text: string) => text, (text: string) => text.toLowerCase()]) {
    for (const row of headings.toReversed()) {
      const found = row.flatMap((heading, at) => (fold(heading.normalize()) === fold(name) ? [at] : []));
      if (found.length === 1) return found[0];
      if (found.length > 1)
        throw new InputError(`Columns ${found.join(' and ')} are all called "${name}". Choose one by its number.`);
    }
  }
  const { message } = unknownName('column', name, [...new Set(headings.flat().filter(Boolean))].slice(0, 40));
  const cause = ` No row above the numbers has a heading for each of the ${extentOf(cells)} columns: choose by number, from 0.`;
  throw new InputError(message + (headings.length === 0 ? cause : ''));
}

function headingsOf(above: Row[], sample: Row[], delimiter: string): string[][] {
  const [{ cells: values, isQuoted }] = sample;
  const width = extentOf(values);
  const hasOwnLabels = isQuoted && (!isNumber(values[0]) || countsUp(firstColumn(sample), 1));
  return above.flatMap(({ cells }, at) => {
    // R's write.table gives its row labels no heading at all.
    if (hasOwnLabels && at === above.length - 1 && cells.length === values.length - 1 && above[at].isQuoted)
      return [['', ...cells]];
    const fits = cells.length === values.length || (extentOf(cells) >= width && (delimiter !== ' ' || width === 1));
    return fits ? [cells] : [];
  });
}

export function layoutOf(table: TableText, keys: TableKeys): Layout {
  const lines = headLines(table);
  const given = givenDelimiter(lines, keys);
  const delimiter = given ?? guessDelimiter(lines, keys);
  const rows = topRows(table, delimiter, Number(keys.header ?? 0));
  const header = keys.header === undefined ? countHeaderRows(rows) : Number(keys.header);
  if (header < 0 || header >= rows.length) {
    const last = rows.at(-1);
    const where =
      header > 0 ? ' below its header' : rows.length > MAX_TITLE_ROWS ? ` in its first ${MAX_TITLE_ROWS} rows` : '';
    const shown = last ? ` This row is ${excerpt(last, delimiter)}.` : '';
    throw mistake(placeIn(table, last?.line ?? 1), `The file holds no numbers${where}.${shown}`);
  }
  const [above, sample] = [
    rows.slice(0, header),
    rows.slice(header, Math.max(header + 1, rows.length - Number(keys.footer ?? 0))),
  ];
  const [first] = sample;
  const width = extentOf(first.cells);
  const headings = headingsOf(above, sample, delimiter);
  // numpy.savetxt writes its headings as a comment.
  const remark = first.comment?.trim().split(delimiter === ' ' ? /\s+/ : delimiter);
  const names = remark?.length === width ? [remark.map((name) => name.trim()), ...headings] : headings;
  const columns = asList(keys.columns).map((column) => findColumn(column, names, first));

  const padded = headings.filter((cells) => cells.length === first.cells.length).at(-1);
  const isEmpty = (at: number): boolean => !padded?.[at] && sample.every(({ cells }) => !cells[at]);
  const dropped = new Set(first.cells.flatMap((_, at) => (at < width && isEmpty(at) ? [at] : [])));
  if (hasRowLabels(headings, sample)) dropped.add(0);
  return {
    delimiter,
    isDelimiterGiven: given !== undefined,
    lines,
    above,
    headings,
    sample,
    width: Math.max(width, extentOf(padded ?? []), 1),
    chosen: columns.length > 0 ? columns : null,
    dropped,
  };
}
