import { linesOf, type Token } from '../../c/tokens.ts';
import type { SourceLine } from '../../expression/template.ts';
import type { Place } from '../../model/experiments/experiment.ts';

export interface Directive {
  name: string;
  operands: Token[];
  place: Place;
  /** The indices of its first and last line. */
  first: number;
  last: number;
  /** On the `#ifndef` of an include guard: its macro, and the index of its `#endif` among the directives. */
  guard?: { macro: string; end: number; spansFile: boolean };
}

/** The macro of `#ifndef X` or `#if !defined(X)`. */
function lackedMacro({ name, operands }: Directive): string | undefined {
  if (name === 'ifndef') return operands.at(0)?.text;
  const test = operands.map(({ text }) => text.replace(/[()]/, '')).join(' ');
  return name === 'if' ? /^ *! +defined +(\w+) *$/.exec(test)?.[1] : undefined;
}

/** A guard need not span its file: it is any conditional with one branch that sets the flag whose lack it tests. */
function markGuards(directives: Directive[], codeLines: number[]): void {
  const [top, bottom] = [codeLines.at(0), codeLines.at(-1)];
  const open: { opener: Directive; macro?: string; isSet: boolean }[] = [];
  directives.forEach((directive, at) => {
    const { name, operands } = directive;
    const inner = name === 'endif' ? open.pop() : open.at(-1);
    if (name.startsWith('if')) open.push({ opener: directive, macro: lackedMacro(directive), isSet: false });
    else if (!inner?.macro) return;
    else if (name.startsWith('el')) inner.macro = undefined;
    else if (name === 'endif' && inner.isSet) {
      const spansFile = inner.opener.first + 1 === top && directive.first + 1 === bottom;
      inner.opener.guard = { macro: inner.macro, end: at, spansFile };
    } else if (name === 'define' && operands.at(0)?.text === inner.macro)
      inner.isSet = operands.slice(1).every(({ text }) => text === '1' || text === inner.macro);
  });
}

/** The preprocessor's lines in one file. */
export function directivesOf(lines: SourceLine[]): Directive[] {
  const text = lines.map((line) => line.text).join('\n');
  const [directives, codeLines]: [Directive[], number[]] = [[], []];
  for (const tokens of text.includes('#') ? linesOf(text) : []) {
    codeLines.push(tokens[0].place.line);
    if (tokens[0].text !== '#' || tokens.length === 1) continue;
    const [hash, name, ...operands] = tokens;
    const [first, last] = [hash.place.line - 1, (operands.at(-1) ?? name).place.line - 1];
    const { file, line } = lines[first];
    directives.push({ name: name.text, operands, place: { file, line, column: hash.place.column }, first, last });
  }
  markGuards(directives, codeLines);
  return directives;
}

/** The macros that a directive mentions: those whose value it takes, and those that it only asks to be defined. */
export function mentionsOf({ name, operands }: Pick<Directive, 'name' | 'operands'>): {
  read: string[];
  tested: string[];
} {
  const words = operands.map(({ text }) => text).filter((text) => text !== '(');
  if (name === 'undef') return { read: [], tested: [] };
  if (name.endsWith('def')) return { read: [], tested: words };
  return {
    read: words.filter((_, at) => words[at - 1] !== 'defined'),
    tested: words.filter((_, at) => words[at - 1] === 'defined'),
  };
}
