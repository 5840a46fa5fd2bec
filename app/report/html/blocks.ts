import type { Table } from '../../model/table.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { clipped } from '../printable.ts';
import { diffTone } from '../table.ts';

const MAX_LOG_LENGTH = 20_000;

/** Characters past which a cell wraps, as it would else run off the page. */
const LONG_CELL = 40;
/** Up to this, a cell stays on one line even in a crowded table. */
const SHORT_CELL = 8;

/** `prose` tables wrap their cells; `figures` tables keep all but long ones on one line. */
export function table({ columns, rows }: Table, style: 'figures' | 'prose', caption?: Content): Content {
  if (rows.length === 0) return null;
  const classes = (...names: (string | false | undefined)[]): Content =>
    names.some(Boolean) && markup` class="${names.filter(Boolean).join(' ')}"`;
  const head = columns.map(
    ({ title, isNumeric }) => markup`<th scope="col"${classes(isNumeric && 'number')}>${title}</th>`,
  );
  const sizeOf = ({ length }: string): string | false =>
    length > LONG_CELL ? 'long' : style === 'prose' && length <= SHORT_CELL && 'short';
  const body = rows.map(({ cells, startsGroup }) => {
    const drawn = cells.map(
      ({ text, aside, tone }, at) =>
        markup`<td${classes(columns[at].isNumeric ? 'number' : sizeOf(text), tone)}>${text}${aside && markup` <small>${aside}</small>`}</td>`,
    );
    return markup`<tr${classes(startsGroup && 'first')}>${drawn}</tr>
    `;
  });
  return markup`${caption && markup`<p class="caption">${caption}</p>`}<div class="scroll"><table${classes(style, columns.length > 10 && 'dense')}>
    <thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export function warningList(lines: readonly string[]): Content {
  return lines.length > 0 && markup`<ul class="warnings">${lines.map((line) => markup`<li>${line}</li>`)}</ul>`;
}

export function log(text: string): Markup {
  return markup`<pre>${clipped(text, MAX_LOG_LENGTH)}</pre>`;
}

export function diff(text: string): Markup {
  const lines = clipped(text, MAX_LOG_LENGTH).trimEnd().split('\n');
  return markup`<pre>${lines.map((line) => [diffTone(line) ? markup`<span class="${diffTone(line)}">${line}</span>` : line, '\n'])}</pre>`;
}

/** Wraps between options, never between an option's dashes and its name. */
export function command(line: string): Markup {
  const options = line.split(/ (?=--)/).map((option, at) => [at > 0 && ' ', markup`<span>${option}</span>`]);
  return markup`<pre class="command">${options}</pre>`;
}

export function caseList(cases: readonly string[]): Markup {
  return markup`<ul class="cases">${cases.map((each) => markup`<li>${each}</li>`)}</ul>`;
}

/** Sets the parameters in a sentence, such as `layout=buffer width=4`, apart from its words. */
export function withParams(sentence: string): Content {
  const parts = sentence.split(/((?:\b\w+=[\w^.-]*\w)(?: \w+=[\w^.-]*\w)*)/);
  return parts.map((part, at) => (at % 2 === 1 ? markup`<code>${part}</code>` : part));
}
