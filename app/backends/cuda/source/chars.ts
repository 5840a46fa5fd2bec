// OpenCL C's char has a sign, and CUDA's is the host's. So it is written as signed char, and literals have to follow.
import { closerOf, depthChange, type Token } from '../../../c/tokens.ts';
import { textAt, type Edits } from './words.ts';

const QUALIFIER = /^(const|volatile|static|__(global|local|constant|private))$/;
/** These take a string as it is. */
const READS_TEXT = /^(_Static_assert|__attribute__|asm|__asm|__asm__)$/;

const isString = (token: Token | undefined): boolean => token?.text.startsWith('"') ?? false;

function statesSign(tokens: Token[], at: number): boolean {
  return [-1, 1].some((step) => {
    let next = at + step;
    while (QUALIFIER.test(tokens[next]?.text)) next += step;
    return /^(un)?signed$/.test(tokens[next]?.text);
  });
}

/**
 * Whether the string from `first` to `last` is all of an initialiser, of a value for printf, or of what sizeof measures.
 * It may fill an array there, and where it is pointed to instead, NVRTC converts it unasked.
 */
function standsAlone(tokens: Token[], first: number, last: number, openers: number[]): boolean {
  const [before, after] = [tokens[first - 1]?.text, tokens[last + 1]?.text];
  if (before === 'sizeof' || before === 'printf') return true;
  if (before === '(' && after === ')') return standsAlone(tokens, first - 1, last + 1, openers.slice(0, -1));
  const opener = openers.at(-1);
  const isInList = opener !== undefined && (tokens[opener].text === '{' || tokens[opener - 1]?.text === 'printf');
  return /^[,;})]$/.test(after) && (before === '=' || (isInList && /^[,{(]$/.test(before)));
}

export function translateChars(tokens: Token[], edits: Edits): void {
  const openers: number[] = [];
  let verbatimUntil = -1;
  tokens.forEach((token, at) => {
    const { text } = token;
    if (depthChange(token) > 0) openers.push(at);
    if (depthChange(token) < 0) openers.pop();
    if (READS_TEXT.test(text))
      verbatimUntil = Math.max(verbatimUntil, closerOf(tokens, at + (tokens[at + 1]?.text === '(' ? 1 : 2)));
    if (text === 'char' && statesSign(tokens, at)) edits.set(token, text);
    if (/^'(\\x[\da-fA-F]+|\\\d{1,3}|\\?.)'$/.test(text)) edits.set(token, `int(weir::schar(${text}))`);
    if (!isString(token) || at <= verbatimUntil || isString(tokens[at - 1])) return;
    let last = at;
    while (isString(tokens[last + 1])) last++;
    if (standsAlone(tokens, at, last, openers)) return;
    edits.set(token, `((const signed char *)${text}`);
    edits.set(tokens[last], `${textAt(tokens, last, edits)})`);
  });
}
