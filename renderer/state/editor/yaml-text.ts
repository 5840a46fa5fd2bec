import { CST, isCollection, isMap, isPair, isScalar, Lexer } from 'yaml';
import type { Alias, Pair, ParsedNode, YAMLMap, YAMLSeq } from 'yaml';
import type { ArgumentSpec } from '../../../app/model/experiments/experiment.ts';
import { isFields, written, type Style } from './spec-text.ts';

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
type Item = ParsedNode | Pair<ParsedNode, ParsedNode | null>;

const OPENS_AN_ITEM = ['anchor', 'tag', 'seq-item-ind', 'explicit-key-ind'];
const MARKERS: string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

const tokensBefore = ({ srcToken }: Collection, at: number): CST.SourceToken[] =>
  (srcToken as CST.FlowCollection).items.at(at)?.start ?? [];
const commaBefore = (parent: Collection, at: number): number | undefined =>
  tokensBefore(parent, at).find(({ type }) => type === 'comma')?.offset;

function startOf(parent: Collection, at: number): number {
  const item = parent.items[at];
  const opening = tokensBefore(parent, at).find(({ type }) => OPENS_AN_ITEM.includes(type));
  return opening?.offset ?? (isPair(item) ? item.key : item).range[0];
}

/** A YAML or JSON text. Each method gives it with one item changed, and with every comment that it had. */
export class YamlText {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  replace(parent: Collection, at: number, value: ArgumentSpec): string {
    const node = isMap(parent) ? parent.items[at].value : parent.items[at];
    const end = this.#endOf(parent.items[at]);
    const text = written(value, { ...this.#styleIn(parent), quotes: isScalar(node) ? node.type : undefined });
    if (!node) return this.#splice(end, end, `: ${text}`);
    if (node.range[0] === node.range[1]) {
      const isSection = isFields(value) && !parent.flow && this.#columnAt(startOf(parent, 0)) === 0;
      if (!isSection) return this.#splice(end, end, ` ${text}`);
      return this.#addLine(end, this.#sectionOf(value));
    }
    // YAML lets a list, and nothing else, start in the same column as its key.
    const isFlush =
      isMap(parent) && !parent.flow && this.#columnAt(node.range[0]) === this.#columnAt(startOf(parent, 0));
    return this.#splice(node.range[0], end, isFlush ? `  ${text}` : text);
  }

  /** `*name` becomes a map that takes its keys from it, and can have others. */
  merge({ range, source }: Alias.Parsed): string {
    return this.#splice(range[0], range[1], `{ <<: *${source} }`);
  }

  insert(parent: Collection, at: number, value: ArgumentSpec, key?: string): string {
    const style = this.#styleIn(parent);
    const label = key === undefined ? (parent.flow ? '' : '- ') : `${written(key, { ...style, isKey: true })}: `;
    const entry = label + written(value, style);
    const { length } = parent.items;
    if (length === 0) return this.#splice(parent.range[0] + 1, parent.range[0] + 1, entry);
    const start = startOf(parent, Math.min(at, length - 1));
    const indent = this.#text.slice(start - this.#columnAt(start), start).replace(/\S/g, ' ');
    if (at < length) return this.#splice(start, start, parent.flow ? `${entry}, ` : `${entry}\n${indent}`);

    const end = this.#endOf(parent.items[length - 1]);
    if (!parent.flow) {
      const isSection = isFields(value) && indent === '';
      const lines = isSection ? `${label.trimEnd()}\n${this.#sectionOf(value)}` : indent + entry;
      const example = indent === '' && key ? this.#exampleOf(key, startOf(parent, 0)) : undefined;
      return example ? this.#splice(example, example, `${lines}\n`) : this.#addLine(end, lines);
    }
    const hasOwnLine = this.#startsLine(start) && /^ *,?\s*(#.*)?$/.test(this.#restOfLine(end));
    const comma = commaBefore(parent, length);
    if (!hasOwnLine) return this.#splice(end, end, `, ${entry}`);
    if (comma !== undefined) return this.#addLine(comma, `${indent}${entry},`);
    return new YamlText(this.#addLine(end, indent + entry)).#splice(end, end, ',');
  }

  remove(parent: Collection, at: number): string {
    let [from, to] = [startOf(parent, at), this.#endOf(parent.items[at])];
    const [before, after] = [commaBefore(parent, at), commaBefore(parent, at + 1)];
    if (after !== undefined) to = after + 1;
    else if (before !== undefined) from = before;
    if (after !== undefined || this.#startsLine(from)) {
      const rest = this.#restOfLine(to);
      to += rest.length - rest.trimStart().length;
    }
    const text = new YamlText(this.#splice(from, to, ''));
    const lineStart = from - this.#columnAt(from);
    const line = text.#restOfLine(lineStart);
    return line.trim() ? text.#text : text.#splice(lineStart - 1, lineStart + line.length, '');
  }

  /** Where a key of the top stands commented out, between two sections. That is its natural place. */
  #exampleOf(key: string, from: number): number | undefined {
    return [...this.#comments()].find(([start]) => {
      const rest = this.#text.slice(start);
      return (
        start > from && this.#columnAt(start) === 0 && rest.startsWith(`# ${key}:`) && !/^(#.*\n|\s*\n)*[ -]/.test(rest)
      );
    })?.[0];
  }

  #styleIn({ flow = false }: Collection): Style {
    return { isFlow: flow, isJson: /^\s*\{\s*"/.test(this.#text) };
  }

  /** Entries at the top, such as `args`, hold one line for each key. */
  #sectionOf(fields: Record<string, ArgumentSpec>): string {
    return Object.entries(fields)
      .map(([key, value]) => {
        const isSection = key === 'args' && isFields(value) && Object.keys(value).length > 0;
        const text = isSection ? `\n${this.#sectionOf(value).replace(/^/gm, '  ')}` : ` ${written(value, {})}`;
        return `  ${written(key, { isKey: true })}:${text}`;
      })
      .join('\n');
  }

  /** The parser's own range takes in the line break and the comments that follow a block. */
  #endOf(item: Item): number {
    if (isPair(item)) return this.#endOf(item.value ?? item.key);
    const last = isCollection(item) && !item.flow ? item.items.at(-1) : undefined;
    return last ? this.#endOf(last) : this.#text.slice(0, item.range[1]).trimEnd().length;
  }

  #columnAt(offset: number): number {
    return offset - (this.#text.slice(0, offset).lastIndexOf('\n') + 1);
  }

  #indentAt(offset: number): number {
    return this.#restOfLine(offset - this.#columnAt(offset)).search(/\S|$/);
  }

  #startsLine(offset: number): boolean {
    return this.#indentAt(offset) === this.#columnAt(offset);
  }

  #restOfLine(offset: number): string {
    return this.#text.slice(offset).split('\n', 1)[0];
  }

  #addLine(after: number, line: string): string {
    const end = after + this.#restOfLine(after).length;
    return this.#splice(end, end, `\n${line}`);
  }

  /** Where each comment starts and ends. A `#` in quotes or in a block of text starts none. */
  *#comments(): Generator<[number, number]> {
    let [offset, previous] = [0, ''];
    for (const token of new Lexer().lex(this.#text)) {
      if (token.startsWith('#') && previous !== CST.SCALAR) yield [offset, offset + token.length];
      if (!MARKERS.includes(token)) offset += token.length;
      previous = token;
    }
  }

  /** Comments inside the replaced range are kept, and follow the inserted text. */
  #splice(from: number, to: number, inserted: string): string {
    let head = this.#text.slice(0, from) + inserted;
    const comments = [...this.#comments()].filter(([start]) => start >= from && start < to);
    for (const [at, [start, end]] of comments.entries()) {
      const indent = this.#indentAt(start);
      const startsLine = at > 0 || this.#startsLine(start);
      if (startsLine) head = `${head.replace(/\n[ \t]*$/, '')}\n${' '.repeat(indent)}`;
      else if (/\S$/.test(head)) head += /[ \t]*$/.exec(this.#text.slice(from, start))?.[0] ?? '';
      head += this.#text.slice(start, end);
    }
    const isLineTaken = comments.length > 0 && this.#restOfLine(to).trim() !== '';
    if (isLineTaken) return `${head}\n${' '.repeat(this.#indentAt(to))}${this.#text.slice(to).trimStart()}`;
    return head + this.#text.slice(to);
  }
}
