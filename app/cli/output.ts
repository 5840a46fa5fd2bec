import { styleText } from 'node:util';
import cliTruncate from 'cli-truncate';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { plainTable, type Cell, type Table } from '../model/table.ts';
import { cellText } from '../report/plain.ts';
import { printable, printableLine } from '../report/printable.ts';

const STYLES = { good: 'green', warn: 'yellow', bad: 'red', muted: 'dim', strong: 'bold' } as const;

function styled(text: string, tone: keyof typeof STYLES | undefined): string {
  return tone && process.stdout.isTTY && process.stdout.hasColors() ? styleText(STYLES[tone], text) : text;
}

export function print(text = '', tone?: keyof typeof STYLES): void {
  process.stdout.write(`${styled(printable(text), tone)}\n`);
}

/** For what is not the command's answer, so that standard output stays clean. */
export function tell(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Breaks at spaces only, so that a path or a command stays whole. */
export function wrapped(text: string, width: number): string[] {
  return wrapAnsi(printableLine(text), width).split('\n').filter(Boolean);
}

export const percentLine = (percent: number, text: string): string =>
  `${String(Math.floor(percent)).padStart(3)} %  ${printableLine(text)}`;

/** Replaces the line of progress in a terminal. One that wrapped could not be erased, so it is cut. */
export function showStatus(text: string): void {
  const { isTTY, columns } = process.stderr;
  if (isTTY) process.stderr.write(`\r\x1b[K${cliTruncate(text, (columns || 80) - 1)}`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printTable({ columns, rows }: Table): void {
  const textOf = (cell: Cell): string => printableLine(cellText(cell));
  const widths = columns.map(({ title }, at) =>
    rows.reduce((widest, { cells }) => Math.max(widest, stringWidth(textOf(cells[at]))), stringWidth(title)),
  );
  const printRow = (cells: Cell[], tone?: 'strong'): void => {
    const texts = cells.map((cell, at) => {
      const text = textOf(cell);
      const padding = ' '.repeat(Math.max(0, widths[at] - stringWidth(text)));
      if (columns[at].isNumeric) return styled(padding + text, tone ?? cell.tone);
      return styled(at < cells.length - 1 ? text + padding : text, tone ?? cell.tone);
    });
    process.stdout.write(`${texts.join('  ').trimEnd()}\n`);
  };
  printRow(
    columns.map(({ title }) => ({ text: title })),
    'strong',
  );
  rows.forEach(({ cells, startsGroup }, at) => {
    if (startsGroup && at > 0) print();
    printRow(cells);
  });
}

export function printRows(titles: string[], rows: string[][]): void {
  printTable(plainTable(titles, rows));
}
