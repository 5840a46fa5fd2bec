// Other readings that a table allows. Each would give another number of values, so a declared shape decides.
import type { VectorType } from '../../elements.ts';
import { isReal } from '../../numbers.ts';
import type { Ambiguity } from '../contents.ts';
import type { TableKeys } from '../keys.ts';
import { countsUp, extentOf, firstColumn, type Layout } from './layout.ts';
import { isNumber, withPlainSigns } from './numbers.ts';
import { excerpt, type Row } from './rows.ts';

const WITH_DECIMAL_COMMA = /^[+-]?(\d+|[1-9]\d{0,2}([.']\d{3})+)(,\d+)?(e[+-]?\d+)?$/i;
const WITH_THOUSANDS = /^[+-]?([1-9]\d{0,2}([, ]\d{3})+|\d{1,3})(\.\d+)?$/;
const INDEX_HEADING = /^(#|i|id|idx|ind|index|n|no\.?|nr\.?|num|row|row[ _]?(id|no|num|number)|level_0)$/i;
const TOTAL = /^(grand |sub)?(totals?|sum|summe|gesamt|mean|average|avg|median)\b/i;
const MISTYPED_VALUE = /^[^\p{L}\d]*\.?\d|(^|\s)-?\d*[.,]\d+($|\s)|^(about|approx\.?|around|ca\.?) /iu;

const isInteger = (cell: string): boolean => /^-?\d+$/.test(cell);
const isAscending = (values: number[]): boolean => values.every((value, at) => value >= (values[at - 1] ?? 0));

/** Whether the delimiter lies inside the numbers, as in 1,5 or 12,000. `remedy` reads them so. */
export function splitNumberAmbiguity(layout: Layout, keys: TableKeys): (Ambiguity & { remedy: string }) | undefined {
  const { delimiter, isDelimiterGiven, lines, above, headings, sample } = layout;
  const widest = sample.reduce((most, row) => (row.cells.length > most.cells.length ? row : most));
  const columns = extentOf(widest.cells);
  if (isDelimiterGiven || keys.decimal || keys.thousands || columns < 2 || !', '.includes(delimiter)) return undefined;
  if (headings.some((cells) => cells.length >= columns)) return undefined;
  const written = sample.flatMap(({ line }) => lines[line - 1]?.trim() ?? []).map(withPlainSigns);
  const either = `This row, ${excerpt(widest, delimiter)}, may be ${columns} numbers`;
  const asColumns = `Add delimiter: ${delimiter === ' ' ? 'space' : '","'} for ${columns}`;
  const isVector = ({ width }: VectorType): boolean => width === columns;
  const hasZeroGroup = sample.some(
    ({ cells }) => /^[1-9-]/.test(cells[0]) && cells.some((cell) => /^0\d\d\b/.test(cell)),
  );
  const isGrouped =
    written.length > 0 &&
    written.every((line) => WITH_THOUSANDS.test(line)) &&
    (hasZeroGroup || (delimiter === ',' && columns === 2) || sample.some(({ cells }) => cells[0].length < 3));
  const isFraction = delimiter === ',' && written.length > 0 && written.every((line) => WITH_DECIMAL_COMMA.test(line));
  if (isGrouped || isFraction) {
    const remedy = [isGrouped && `thousands: "${delimiter}"`, isFraction && 'decimal: ","']
      .filter(Boolean)
      .join(' or ');
    return {
      line: widest.line,
      message: `${either} or one. ${asColumns}, or ${remedy} for one.`,
      remedy: `If each row is one number, add ${remedy}.`,
      isSettledBy: (type) => isVector(type) || (!isGrouped && !isReal(type.element)),
    };
  }
  const named = extentOf(above.at(-1)?.cells ?? []);
  const lacksHeadings = named > 1 && columns <= 2 * named && isInteger(sample[0].cells[0]);
  if (delimiter !== ',' || !(hasZeroGroup || (lacksHeadings && !sample[0].gap))) return undefined;
  const remedy = 'If numbers hold commas, save the table with semicolons or quotes.';
  return {
    line: widest.line,
    message: `${either}, or fewer. ${asColumns}. ${remedy}`,
    remedy,
    isSettledBy: isVector,
  };
}

/** Whether the first row of numbers names or counts the columns. */
function numericHeaderAmbiguity(
  { above, headings, sample, delimiter, width }: Layout,
  rows: number,
): Ambiguity | undefined {
  const [first, ...rest] = sample;
  if (rest.length === 0 || headings.some((cells) => cells.filter(Boolean).length === width)) return undefined;
  const cells = first.cells.slice(0, width);
  const columns = cells.slice(0, 100).map((_, at) => rest.map((row) => row.cells[at] ?? ''));
  const areFractions = columns.every((column) => !column.some(isInteger));
  // pandas writes 1.0 in a column of floats, so a column that has both 1 and 1.5 is not its work.
  const areUniform = columns.every((column) => column.every(isInteger) || !column.some(isInteger));
  const isFromPandas = countsUp(cells, 0) && (width > 1 ? areUniform && !countsUp(rest[0].cells, width) : areFractions);
  const isSeries = width > 1 && rest.length > 1 && areFractions && countsUp(cells, Number(cells[0]));
  const isCount = rest.length > 1 && areFractions && [`${rows - 1}`, `${rows - 1},${width}`].includes(cells.join());
  const isQuoted = first.isQuoted && !rest.some((row) => row.isQuoted) && cells.every(isInteger);
  const hasName = cells.some((cell, at) => cell !== '' && !isNumber(cell) && isNumber(rest[0].cells[at] ?? ''));
  const isLikely = isFromPandas || isSeries || isCount || isQuoted || hasName;
  // pandas names a lone column 0, but 0 may be a value, and nearly always is in a sorted column.
  const isUnlikely = !isLikely && cells.join() === '0' && areUniform && !isAscending(columns[0].map(Number));
  if (!isLikely && !isUnlikely) return undefined;
  return {
    isUnlikely,
    line: first.line,
    message: `This row, ${excerpt(first, delimiter)}, may be a header or values. Add header: ${above.length + 1} to leave it out, or header: ${above.length} to read it.`,
  };
}

/** Whether the last row above the numbers is a mistyped value, such as `1.5 kg`, or marks a missing one. */
function spoiltFirstRowAmbiguity({ above, sample, delimiter, width }: Layout): Ambiguity | undefined {
  const last = above.at(-1);
  if (!last || extentOf(last.cells) !== width || sample[0].gap) return undefined;
  const isDash = width === 1 && /^(\p{Dash}{1,2}|[?.*]+)$/u.test(last.cells[0]);
  if (!isDash && !last.cells.slice(0, width).every((cell) => MISTYPED_VALUE.test(cell))) return undefined;
  return {
    line: last.line,
    message: `This row, ${excerpt(last, delimiter)}, may be a header or a bad value. Add header: ${above.length} to leave it out, or mend it.`,
  };
}

function rowNumberAmbiguity({ headings, sample, width, chosen, dropped }: Layout): Ambiguity | undefined {
  const labels = firstColumn(sample);
  if (chosen || dropped.has(0) || width < 2 || !(countsUp(labels, 0) || countsUp(labels, 1))) return undefined;
  const isLikely =
    headings.length > 0
      ? sample.length > 1 && headings.some(([name]) => INDEX_HEADING.test(name))
      : sample.length > 2 && sample.every(({ cells }) => !cells.slice(1).some(isInteger));
  if (!isLikely) return undefined;
  const rest = width > 4 ? '1, 2, ...' : Array.from({ length: width - 1 }, (_, at) => at + 1).join(', ');
  return {
    line: sample[0].line,
    message: `The first column counts the rows, and may not be data. Add columns: [${rest}] to leave it out, or the shape to read it.`,
    isUnlikely: headings.length === 0,
    isSettledBy: (type) => type.width === width,
  };
}

/** What reading the whole table has shown. */
export interface Body {
  rows: number;
  last: Row;
  /** The line of the first empty row that may stand for missing values. */
  gapLine?: number;
}

export function ambiguitiesOf(layout: Layout, { rows, last, gapLine }: Body, keys: TableKeys): Ambiguity[] {
  const isTotal = (row: Row): boolean => row.cells.some((cell) => TOTAL.test(cell));
  const ambiguities: (Ambiguity | undefined | false)[] = [
    !layout.chosen && splitNumberAmbiguity(layout, keys),
    keys.header === undefined && (numericHeaderAmbiguity(layout, rows) ?? spoiltFirstRowAmbiguity(layout)),
    rowNumberAmbiguity(layout),
    gapLine !== undefined &&
      !keys.gaps && {
        line: gapLine,
        isUnlikely: true,
        message: 'This empty row is left out, but may stand for missing values. Fill it in, or add gaps: skip.',
      },
    keys.footer === undefined &&
      isTotal(last) &&
      !isTotal(layout.sample[0]) && {
        line: last.line,
        message: `This row, ${excerpt(last, layout.delimiter)}, may sum up the others. Add footer: 1 to leave it out, or footer: 0 to read it.`,
      },
  ];
  return ambiguities.filter((ambiguity) => typeof ambiguity === 'object');
}
