// Finds the code that a case runs, so that no build is spent on a change to the rest.
import { withoutComments } from '../../../app/experiment/source/comments.ts';
import { roughlyPreprocessed } from '../../../app/experiment/source/preprocess.ts';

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

const TOKEN =
  /"(?:\\.|[^"\\\n])*"|[A-Za-z_]\w*|\.?\d(?:[eE][+-]|[\w.])*|<<=?|>>=?|\+\+|--|->|&&|\|\||##|[-+*/%&|^<>=!]=|[^\s\\]/g;
const DIRECTIVE = /^[ \t]*#(?:\\\r?\n|[^\n])*/gm;
const CONDITIONAL = /^[ \t]*#\s*(?:if|el|endif)(?:\\\r?\n|[^\n])*/gm;
const DEPTH: Partial<Record<string, number>> = { '(': 1, '[': 1, '{': 1, ')': -1, ']': -1, '}': -1 };

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

function tokensOf(code: string, offset = 0): Token[] {
  return Array.from(code.matchAll(TOKEN), ({ 0: text, index }) => ({
    text,
    start: offset + index,
    end: offset + index + text.length,
  }));
}

/** The place of the other bracket of a pair, or `at` itself where the token is none. */
export function partnerOf(tokens: Token[], at: number): number {
  const step = DEPTH[tokens[at].text] ?? 0;
  let [other, depth] = [at, step];
  while (depth !== 0 && tokens[other + step]) depth += DEPTH[tokens[(other += step)].text] ?? 0;
  return other;
}

/** Blanks the branches that the preprocessor drops. Each is given a label, which survives only if it is taken. */
function takenBranches(code: string, macros: Record<string, string>): string {
  const label = (offset: number): string => `@${offset}@`;
  const labelled = code.replace(CONDITIONAL, (found, index: number) => `${found}\n${label(index)}`);
  const kept = roughlyPreprocessed(labelled, macros);
  const starts = Array.from(code.matchAll(CONDITIONAL), ({ index }) => index);
  const branches = starts.map((start, at) => {
    const branch = code.slice(start, starts[at + 1]);
    return kept.includes(label(start)) ? branch : blank(branch);
  });
  return code.slice(0, starts[0]) + branches.join('');
}

function macrosIn(code: string): Definition[] {
  return [...code.matchAll(DIRECTIVE)].flatMap(({ 0: line, index }) => {
    const [head, name] = /^\s*#\s*define\s+(\w+)(?:\([^)]*\))?/.exec(line) ?? [];
    return head && name ? { name, head: [], body: tokensOf(line.slice(head.length), index + head.length) } : [];
  });
}

function functionsIn(code: string): Definition[] {
  const tokens = tokensOf(code.replace(DIRECTIVE, blank));
  const functions: Definition[] = [];
  let [first, name] = [0, ''];
  for (let at = 0; at < tokens.length; at++) {
    const [{ text }, end] = [tokens[at], Math.max(at, partnerOf(tokens, at))];
    if (text === '(' && at > 0 && tokens[at - 1].text !== '__attribute__') name = tokens[at - 1].text;
    if (text === '{' && tokens[at - 1]?.text === ')')
      functions.push({ name, head: tokens.slice(first, at), body: tokens.slice(at, end + 1) });
    if (text === '{' || text === ';') first = end + 1;
    at = end;
  }
  return functions;
}

/** The kernels, and the functions and macros that they use. `macros` are those from outside the source. */
export function liveDefinitions(source: string, kernels: string[], macros: Record<string, string>): Definition[] {
  const code = takenBranches(withoutComments(source), macros);
  const all = [...macrosIn(code), ...functionsIn(code)];
  const byName = Map.groupBy(all, ({ name }) => name);
  // A name may be pasted together from a word and a macro's value, as SUM4 is.
  const endings = ['', ...new Set(Object.values(macros))];
  const used = new Set(kernels);
  for (const name of used)
    for (const { body } of byName.get(name) ?? [])
      for (const { text } of body) for (const ending of endings) if (byName.has(text + ending)) used.add(text + ending);
  return all.filter(({ name }) => used.has(name));
}
