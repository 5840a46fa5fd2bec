import type { Table } from '../model/table.ts';
import { cellText } from './plain.ts';
import { printable, printableLine } from './printable.ts';

/** A backslash does not stop a forge from notifying @someone; a word joiner does. */
export const withoutMentions = (text: string): string => text.replaceAll('@', '@\u2060');

/** Text that stays text on one line, in a table cell too. */
export function escapeMarkdown(text: string): string {
  const marks = /[\\`*_~[\]<>|&#$]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)](?!\d)/gi;
  return withoutMentions(printableLine(text).trim().replace(marks, '\\$&'));
}

/** The fence is longer than any run of backticks inside, so nothing can close it early. */
export function codeBlock(text: string, language = 'text'): string {
  const body = printable(text).trimEnd();
  const longest = (body.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${body}\n${fence}`;
}

export function markdownTable({ columns, rows }: Table): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    line(columns.map(({ title }) => escapeMarkdown(title))),
    line(columns.map(({ isNumeric }) => (isNumeric ? '--:' : '---'))),
    ...rows.map(({ cells }) =>
      line(
        cells.map((cell) =>
          cell.tone === 'bad' ? `**${escapeMarkdown(cellText(cell))}**` : escapeMarkdown(cellText(cell)),
        ),
      ),
    ),
  ].join('\n');
}
