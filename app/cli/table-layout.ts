// How wide each column of a table is in the terminal.
import stringWidth from 'string-width';
import { sum } from '../model/lists.ts';
import type { Cell, Table } from '../model/table.ts';
import { cellText } from '../report/plain.ts';
import { printableLine } from '../report/printable.ts';

export const GAP = '  ';

export const textOf = (cell: Cell): string => printableLine(cellText(cell));
const totalOf = (widths: number[]): number => sum(widths) + GAP.length * (widths.length - 1);

/** Takes from the widest columns until they fit, or until each is down to its floor. */
function squeezed(widths: number[], floors: number[], room: number): number[] {
  const now = [...widths];
  while (totalOf(now) > room) {
    const [widest] = [...now.keys()].filter((at) => now[at] > floors[at]).sort((a, b) => now[b] - now[a]);
    if (widest === undefined) break;
    now[widest]--;
  }
  return now;
}

/**
 * A table with a pinned column is made to fit the `room`. First its titles wrap, then the columns that give way are
 * `lifted` to a line above each row, and last its cells wrap.
 */
export function layOut({ columns, rows }: Table, room: number): { lifted: number[]; kept: number[]; widths: number[] } {
  const whole = (text: string): number => stringWidth(text);
  const word = (text: string): number => Math.max(...text.split(' ').map(whole));
  const measure = (some: number[], ofTitle: typeof whole, ofCell: typeof whole): number[] =>
    some.map((at) =>
      rows.reduce(
        (widest, { cells }) => Math.max(widest, ofCell(textOf(cells[at]))),
        ofTitle(printableLine(columns[at].title)),
      ),
    );
  const all = [...columns.keys()];
  const lifted = all.filter((at) => columns[at].givesWay);
  const roomy = measure(all, whole, whole);
  if (!columns.at(-1)?.isPinned) return { lifted: [], kept: all, widths: roomy };
  const widths = squeezed(roomy, measure(all, word, whole), room);
  if (totalOf(widths) <= room) return { lifted: [], kept: all, widths };
  const kept = all.filter((at) => !lifted.includes(at));
  const left = room - GAP.length;
  const tight = squeezed(measure(kept, whole, whole), measure(kept, word, whole), left);
  return { lifted, kept, widths: squeezed(tight, measure(kept, word, word), left) };
}
