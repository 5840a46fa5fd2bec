import type { Parameter } from '../../../plan/resources.ts';
import { isWord, closerOf, type Token } from './tokens.ts';

/** What a launch must know of a kernel. */
export interface KernelInfo {
  name: string;
  parameters: Parameter[];
  requiredGroup: number[] | null;
}

/** The words of each typedef, without its name, and with those of other typedefs in place. */
export type Typedefs = Map<string, string[]>;

const ATTRIBUTE = /^(__attribute__|__launch_bounds__|__cluster_dims__|__maxnreg__|__align__|alignas)$/;
const QUALIFIER =
  /^(__(global|local|constant|private|generic|read_only|write_only|read_write)|const|volatile|register|(__)?restrict(__)?|__grid_constant__)$/;

export function isAttribute(token: Token | undefined): boolean {
  return ATTRIBUTE.test(token?.text ?? '');
}

function withoutAttributes(tokens: Token[]): Token[] {
  const kept: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    if (isAttribute(tokens[at])) at = closerOf(tokens, at + 1);
    else kept.push(tokens[at]);
  }
  return kept;
}

/** The name that a declaration declares: its last word before any extent or initial value. */
export function declaredName(declaration: Token[]): Token | undefined {
  const plain = withoutAttributes(declaration);
  const end = plain.findIndex(({ text }) => text === '[' || text === '=');
  return plain.slice(0, end < 0 ? undefined : end).findLast(isWord);
}

/** The tokens from `start` up to the next semicolon that no bracket holds. */
export function statementFrom(tokens: Token[], start: number): Token[] {
  let end = start;
  for (; end < tokens.length && tokens[end].text !== ';'; end++) end = closerOf(tokens, end);
  return tokens.slice(start, end);
}

export function resolved(tokens: Token[], typedefs: Typedefs): string[] {
  return tokens.flatMap(({ text }) => typedefs.get(text) ?? text);
}

export function typedefsOf(tokens: Token[]): Typedefs {
  const typedefs: Typedefs = new Map();
  tokens.forEach(({ text }, at) => {
    if (text !== 'typedef') return;
    const statement = withoutAttributes(statementFrom(tokens, at + 1));
    const tail = statement.slice(statement.findLastIndex((token) => token.text === '}') + 1);
    const name = declaredName(tail);
    if (!name) return;
    const words = resolved(
      tail.filter((token) => token !== name),
      typedefs,
    );
    typedefs.set(name.text, tail.length < statement.length ? ['struct', ...words] : words);
  });
  return typedefs;
}

/** A function's name and brackets, from a word before its name. Null where it is only declared. */
export function definitionAfter(tokens: Token[], start: number): { open: number; close: number; body: number } | null {
  let open = start;
  for (; open < tokens.length && tokens[open].text !== '('; open++) {
    if (isAttribute(tokens[open])) open = closerOf(tokens, open + 1);
  }
  const close = closerOf(tokens, open);
  let body = close + 1;
  while (isAttribute(tokens[body])) body = closerOf(tokens, body + 1) + 1;
  return tokens[body]?.text === '{' ? { open, close, body } : null;
}

/** As an OpenCL driver would describe it. A pointer without an address space is global. */
export function parameterOf(declaration: Token[], typedefs: Typedefs): Parameter {
  const name = declaredName(declaration);
  const plain = withoutAttributes(declaration);
  const type = plain.slice(0, name ? plain.indexOf(name) : 0);
  const words = resolved(type, typedefs);
  const isArray = plain[type.length + 1]?.text === '[';
  const isPointer = isArray || words.includes('*');
  const written = type.map(({ text }) => text).filter((text) => !QUALIFIER.test(text));
  const typeName =
    written
      .join(' ')
      .replace(/ (?=\W)|(?<=::|<) /g, '')
      .replace(/\b(long|short)( long)?( int)?\b/, '$1')
      .replace(/^signed (?=\w)/, '')
      .replace(/^unsigned(?! )/, 'uint') + (isArray ? '*' : '');
  const described = (kind: Parameter['kind'], isReadOnly: boolean): Parameter => ({
    name: name?.text ?? '',
    typeName,
    kind,
    isReadOnly,
  });

  const image = words.find((word) => /^image\w+_t$/.test(word));
  if (image)
    return {
      ...described('image', !words.includes('__write_only') && !words.includes('__read_write')),
      typeName: image,
    };
  if (!isPointer) return described(words.includes('sampler_t') ? 'sampler' : 'value', false);
  if (words.includes('__constant')) return described('constant', true);
  const pointee = isArray ? words : words.slice(0, words.indexOf('*'));
  return described(words.includes('__local') ? 'local' : 'global', pointee.includes('const'));
}
