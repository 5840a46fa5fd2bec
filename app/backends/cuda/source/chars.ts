// OpenCL C's char has a sign, and CUDA's is the host's. So it is written as signed char, and literals have to follow.
import type { Declaration } from '../../../c/declarations.ts';
import { closerOf, type Token } from '../../../c/tokens.ts';
import type { Unit } from '../../../c/unit.ts';
import type { Edits } from './words.ts';

const QUALIFIER = /^(const|volatile|static|__(global|local|constant|private))$/;
/** These take a string as it is. */
const READS_TEXT = /^(printf|sizeof|_Static_assert|__attribute__|asm|__asm|__asm__)$/;

const isString = (token: Token | undefined): boolean => token?.text.startsWith('"') ?? false;

function statesSign(tokens: Token[], at: number): boolean {
  return [-1, 1].some((step) => {
    let next = at + step;
    while (QUALIFIER.test(tokens[next]?.text)) next += step;
    return /^(un)?signed$/.test(tokens[next]?.text);
  });
}

/** The strings that fill an array, rather than being pointed to. */
function arrayContents(unit: Unit): Set<Token> {
  const isOf = (word: string, { type }: Declaration): boolean => unit.resolved(type).includes(word);
  const fields = unit.declarations.flatMap(({ members }) => members ?? []);
  const structsPoint = fields.some((field) => isOf('char', field) && isOf('*', field));
  const arrays = unit.declarations.filter((each) => {
    const first = each.initialiser.at(0);
    if (!isString(first) && first?.text !== '{') return false;
    return !isOf('*', each) && (isOf('char', each) || isOf('uchar', each) || !structsPoint);
  });
  return new Set(arrays.flatMap(({ initialiser }) => initialiser.filter(isString)));
}

export function translateChars(unit: Unit, edits: Edits): void {
  const { tokens } = unit;
  const contents = arrayContents(unit);
  let verbatimUntil = -1;
  tokens.forEach((token, at) => {
    const { text } = token;
    if (READS_TEXT.test(text))
      verbatimUntil = Math.max(verbatimUntil, closerOf(tokens, at + (tokens[at + 1]?.text === '(' ? 1 : 2)));
    if (text === 'char' && statesSign(tokens, at)) edits.set(token, text);
    if (/^'(\\x[\da-fA-F]+|\\\d{1,3}|\\?.)'$/.test(text)) edits.set(token, `int(weir::schar(${text}))`);
    if (isString(token) && at > verbatimUntil && !isString(tokens[at - 1]) && !contents.has(token))
      edits.set(token, `(const signed char *)${text}`);
  });
}
