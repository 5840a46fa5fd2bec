import type { Column, Table } from '../../model/table.ts';
import { Markup, markup, type Content } from '../markup.ts';

/** Characters past which a cell wraps, as it would else run off the page. */
const LONG_CELL = 40;
/** Up to this, a cell stays on one line even in a crowded table. */
const SHORT_CELL = 12;

/** A table with figures keeps all but long cells on one line. Any other is prose, and wraps. */
export function htmlTable({ columns, rows }: Table): Markup {
  const style = columns.some(({ isNumeric }) => isNumeric) ? 'figures' : 'prose';
  const classes = (...names: (string | false | undefined)[]): Content =>
    names.some(Boolean) && markup` class="${names.filter(Boolean).join(' ')}"`;
  const head = columns.map(
    ({ title, isNumeric }) => markup`<th scope="col"${classes(isNumeric && 'number')}>${title}</th>`,
  );
  const sizeOf = ({ length }: string, { givesWay }: Column): string | false => {
    if (givesWay) return length > SHORT_CELL && 'gives-way';
    return length > LONG_CELL ? 'long' : style === 'prose' && length <= SHORT_CELL && 'short';
  };
  const body = rows.map(({ cells, startsGroup }) => {
    const drawn = cells.map(
      ({ text, aside, tone }, at) =>
        markup`<td${classes(columns[at].isNumeric ? 'number' : sizeOf(text, columns[at]), tone)}>${text}${aside && markup` <small>${aside}</small>`}</td>`,
    );
    return markup`<tr${classes(startsGroup && 'first')}>${drawn}</tr>
    `;
  });
  return markup`<div class="scroll"><table${classes(style, columns.length > 10 && 'dense', columns.at(-1)?.isPinned && 'pinned')}>
    <thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}
