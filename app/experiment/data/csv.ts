import { CsvError, parse, type Info } from 'csv-parse/sync';
import { unknownName } from '../../model/errors.ts';
import { isWhole, narrow, type Numeric } from '../expression/index.ts';
import type { Expression } from '../format.ts';
import { mistake } from '../mistake.ts';

interface Row {
  line: number;
  cells: string[];
}

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const SPECIALS = new Map(Object.entries({ nan: NaN, inf: Infinity, infinity: Infinity, true: 1, false: 0 }));
/** A spreadsheet's #N/A or #DIV/0! is a bad value, and its row must not vanish. */
const COMMENT = /^ *#(?!N\/A|[A-Z/0]+[!?]).*$/gm;
const THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

function numberOf(cell: string, hasDecimalComma: boolean): Numeric | undefined {
  const text = (hasDecimalComma ? cell.replace(',', '.') : cell).replace('\u2212', '-');
  if (/^[+-]?\d{16,}$/.test(text)) return narrow(BigInt(text));
  if (NUMBER.test(text)) return Number(text);
  const special = SPECIALS.get(text.toLowerCase().replace(/^[+-]/, ''));
  return special !== undefined && text.startsWith('-') ? -special : special;
}

/** Judged by the last rows, since a title may come first. */
function delimiterOf(text: string): string {
  const rows = text
    .slice(-20_000)
    .replace(/"[^"\n]*"/g, '')
    .split('\n')
    .filter((row) => /\d/.test(row) && !row.startsWith('#'));
  const sample = rows.slice(-5).join('\n');
  return (
    /^sep=(.)$/m.exec(text.slice(0, 10))?.[1] ??
    [';', '\t', '|', ','].find((mark) => sample.includes(mark)) ??
    (/\d +[-+.\d]/.test(sample) ? ' ' : ',')
  );
}

function rowsOf(file: string, text: string): Row[] {
  const delimiter = delimiterOf(text);
  try {
    const options = {
      delimiter,
      info: true,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
    };
    const records = parse(
      delimiter === ' ' ? text.replace(/^ +| +$/gm, '').replace(/ +/g, ' ') : text,
      options,
    ) as unknown as { record: string[]; info: Info }[];
    return records
      .map(({ record, info }) => ({ line: info.lines, cells: record.map((cell) => cell.trim()) }))
      .filter(({ cells }) => cells.some(Boolean));
  } catch (error) {
    throw error instanceof CsvError
      ? mistake({ file, line: Number(error.lines), column: 1 }, `${error.message}.`)
      : error;
  }
}

function chosenColumns(columns: Expression[], headings: string[], rows: Row[]): number[] {
  const isUsed = (at: number): boolean => rows.some(({ cells }) => cells[at]);
  if (columns.length === 0) {
    const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
    // pandas and R put row numbers first, under an empty heading.
    const isIndex = (at: number): boolean => at === 0 && headings[0] === '' && headings.length === width;
    return Array.from({ length: width }, (_, at) => at).filter(
      (at) => (isUsed(at) || (headings.length === width && headings[at])) && !isIndex(at),
    );
  }
  return columns.map((column) => {
    const at =
      typeof column === 'number'
        ? column
        : headings.findIndex((heading) => heading.toLowerCase() === String(column).toLowerCase());
    if (isUsed(at)) return at;
    throw unknownName('column', String(column), headings);
  });
}

/** A table of numbers, row by row. Rows above the first number are a title or headings. */
export function parseCsv(file: string, given: string, columns: Expression[]): { shape: number[]; values: Numeric[] } {
  const all = rowsOf(file, given.replace(/\r\n?/g, '\n').replace(COMMENT, ''));
  const first = all.findIndex(
    ({ cells }) =>
      cells.some((cell) => /\d/.test(cell) && numberOf(cell, true) !== undefined) ||
      cells.every((cell) => numberOf(cell, true) !== undefined),
  );
  if (first < 0) throw mistake({ file, line: 1, column: 1 }, 'The file holds no numbers.');
  const rows = all.slice(first);
  const chosen = chosenColumns(columns, all[first - 1]?.cells ?? [], rows);
  const hasDecimalComma = rows.some(({ cells }) =>
    chosen.some(
      (at) => cells[at]?.includes(',') && !THOUSANDS.test(cells[at]) && numberOf(cells[at], true) !== undefined,
    ),
  );
  const values = rows.flatMap(({ line, cells }) =>
    chosen.map((at) => {
      const cell = cells[at] ?? '';
      const value = hasDecimalComma && cell.includes('.') ? undefined : numberOf(cell, hasDecimalComma);
      if (value !== undefined) return value;
      const cause =
        cell === ''
          ? 'has no value. Every row needs one'
          : `holds "${cell.slice(0, 40)}". Write plain numbers with no thousands separators, or choose others with columns`;
      throw mistake({ file, line, column: at + 1 }, `Column ${at + 1} ${cause}.`);
    }),
  );
  return { shape: chosen.length === 1 ? [rows.length] : [rows.length, chosen.length], values };
}

export function areWhole(values: Numeric[]): boolean {
  return values.every(isWhole);
}
