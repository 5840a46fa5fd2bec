// Finds the code that a case runs, so that no build is spent on a change to the rest.
import { declarationsOf } from '../../../app/c/declarations.ts';
import { preprocess } from '../../../app/c/preprocess.ts';
import { closerOf, type Token as CToken } from '../../../app/c/tokens.ts';
import { OPENCL_MACROS } from '../../../app/c/unit.ts';

export interface Token {
  text: string;
  /** Offsets in the source. */
  start: number;
  end: number;
}

/** A function or a macro. */
export interface Definition {
  name: string;
  /** A function's qualifiers, name and parameters. Empty for a macro. */
  head: Token[];
  /** A function's includes its braces. */
  body: Token[];
}

/** The macros and functions in the branches that are compiled, as they are written. */
function definitionsIn(text: string, macros: Record<string, string>): Definition[] {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const located = (tokens: CToken[]): Token[] =>
    tokens.map(({ text, place }) => {
      const start = lineStarts[place.line - 1] + place.column - 1;
      return { text, start, end: start + text.length };
    });
  const lines: CToken[][] = [];
  const onLine = (line: CToken[]): number => lines.push(line);
  preprocess([{ file: '', text }], { macros: { ...OPENCL_MACROS, ...macros }, isLenient: true, onLine });

  const defined = lines.flatMap(([hash, word, name, ...rest]) => {
    if (hash.text !== '#' || word?.text !== 'define' || !name) return [];
    const hasParameters = rest[0]?.text === '(' && !rest[0].followsSpace;
    return { name: name.text, head: [], body: located(rest.slice(hasParameters ? closerOf(rest, 0) + 1 : 0)) };
  });
  const code = lines.filter(([first]) => first.text !== '#').flat();
  const functions = declarationsOf(code).flatMap(({ name, scope, start, end, function: found }) => {
    if (!name || scope === null || !found?.body) return [];
    return {
      name: name.text,
      head: located(code.slice(start, found.body)),
      body: located(code.slice(found.body, end)),
    };
  });
  return [...defined, ...functions];
}

/** The kernels, and the functions and macros that they use. `macros` are those from outside the source. */
export function liveDefinitions(source: string, kernels: string[], macros: Record<string, string>): Definition[] {
  const all = definitionsIn(source, macros);
  const byName = Map.groupBy(all, ({ name }) => name);
  // A name may be pasted together from a word and a macro's value, as SUM4 is.
  const endings = ['', ...new Set(Object.values(macros))];
  const used = new Set(kernels);
  for (const name of used)
    for (const { body } of byName.get(name) ?? [])
      for (const { text } of body) for (const ending of endings) if (byName.has(text + ending)) used.add(text + ending);
  return all.filter(({ name }) => used.has(name));
}
