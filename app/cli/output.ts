import { styleText } from 'node:util';
import cliTruncate from 'cli-truncate';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { NOT_APPLICABLE, plainTable, type Cell, type Table } from '../model/table.ts';
import { printable, printableLine } from '../report/printable.ts';
import { GAP, layOut, textOf } from './table-layout.ts';

const STYLES = { good: 'green', warn: 'yellow', bad: 'red', muted: 'dim', strong: 'bold' } as const;

let out: NodeJS.WriteStream = process.stdout;

/** For a command whose standard output belongs to another program. */
export function onStandardError(printAll: () => void): void {
  out = process.stderr;
  try {
    printAll();
  } finally {
    out = process.stdout;
  }
}

function styled(text: string, tone: keyof typeof STYLES | undefined): string {
  return tone && out.isTTY && out.hasColors() ? styleText(STYLES[tone], text, { stream: out }) : text;
}

export function print(text = '', tone?: keyof typeof STYLES): void {
  out.write(`${styled(printable(text), tone)}\n`);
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

/** Standard error still knows the terminal when the output goes through a pager. */
const terminalWidth = (): number =>
  process.stdout.columns || Number(process.env.COLUMNS) || process.stderr.columns || 80;

export function printTable(table: Table): void {
  const { columns, rows } = table;
  const room = terminalWidth();
  const { lifted, kept, widths } = layOut(table, room);
  const printRow = (cells: Cell[], tone?: 'strong'): void => {
    const pieces = kept.map((at, place) => {
      const text = textOf(cells[at]);
      return stringWidth(text) > widths[place] ? wrapped(text, widths[place]) : [text];
    });
    for (let line = 0; pieces.some(({ length }) => line < length); line++) {
      const texts = kept.map((at, place) => {
        const text = pieces[place][line] ?? '';
        const padding = ' '.repeat(Math.max(0, widths[place] - stringWidth(text)));
        if (columns[at].isNumeric) return styled(padding + text, tone ?? cells[at].tone);
        return styled(at < cells.length - 1 ? text + padding : text, tone ?? cells[at].tone);
      });
      out.write(`${lifted.length > 0 ? GAP : ''}${texts.join(GAP).trimEnd()}\n`);
    }
  };
  printRow(
    columns.map(({ title }) => ({ text: title })),
    'strong',
  );
  rows.forEach(({ cells, startsGroup }, at) => {
    if (startsGroup && at > 0) print();
    const name = lifted
      .filter((column) => cells[column].text !== NOT_APPLICABLE.text)
      .map((column) => `${columns[column].title} ${textOf(cells[column])}`)
      .join(' · ');
    if (name) for (const line of wrapped(name, room)) print(line);
    printRow(cells);
  });
}

export function printRows(titles: string[], rows: string[][]): void {
  printTable(plainTable(titles, rows));
}
