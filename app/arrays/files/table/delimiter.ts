import type { TableKeys } from '../keys.ts';
import { COMMENT, LINE_END, type TableText } from './rows.ts';

const HEAD_LENGTH = 2 ** 17;
const NAMED: Record<string, string> = { tab: '\t', space: ' ' };
const IS_COMMENT = new RegExp(`^${COMMENT.source}`);

/** The first lines of a table. A last line that is cut short is dropped, unless it is most of the text. */
export function headLines(table: TableText): string[] {
  let head = '';
  for (const piece of table.pieces()) if ((head += piece).length > HEAD_LENGTH) break;
  const lines = head.split(LINE_END);
  return head.length > HEAD_LENGTH && lines.at(-1)!.length < HEAD_LENGTH / 2 ? lines.slice(0, -1) : lines;
}

/** From the `delimiter` key, or from Excel's `sep=` line. */
export function givenDelimiter(lines: string[], { delimiter }: TableKeys): string | undefined {
  return delimiter ? (NAMED[delimiter] ?? delimiter) : /^sep=([^\w\\\]^"])$/.exec(lines[0])?.[1];
}

/** Judged by the last rows of numbers among `lines`, since a title may come first. */
export function guessDelimiter(lines: string[], { decimal, thousands, header }: TableKeys): string {
  const candidates = lines.filter((line) => /\d/.test(line) && !IS_COMMENT.test(line));
  const last = candidates.slice(Math.min(Number(header ?? 0), candidates.length - 1)).slice(-5);
  const bare = last.filter((line) => !/\p{L}/u.test(line.replace(/\d\.?[ed][+-]?\d|nan|inf/gi, '')));
  const written = bare.length > 0 ? bare : last.slice(-2);
  const sample = written.map((line) => line.replace(/"[^"]*"/g, '0').trim()).join('\n');
  // Where commas also divide the columns, a number that holds one is in quotes.
  const isInNumbers = (decimal === ',' || thousands === ',') && !written.some((line) => /"[^"]*,[^"]*"/.test(line));
  if (sample.includes(';')) return ';';
  if (/[^,]\t/.test(sample)) return '\t';
  if (sample.includes('|')) return '|';
  if (sample.includes(',') && !isInNumbers) return ',';
  if (thousands !== ' ' && /\S +([-+.\u2212]?\.?\d|nan|inf)/i.test(sample)) return ' ';
  // A single column, perhaps beside empty ones.
  return isInNumbers || written.some((line) => line.includes('\t')) ? '\t' : ',';
}
