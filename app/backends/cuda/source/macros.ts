import { plural } from '../../../model/format.ts';
import { isWord, SourceError, spell, tokenLines, type Token } from './tokens.ts';

interface Macro {
  /** Null where it takes no brackets. */
  parameters: string[] | null;
  isVariadic: boolean;
  body: Token[];
}

export type Macros = Map<string, Macro>;

const MAX_TOKENS = 2_000_000;
const MAX_NESTING = 500;

/** `tokens` follow `#define`. */
export function define(macros: Macros, [name, ...rest]: Token[]): void {
  if (rest[0]?.text !== '(' || rest[0].isSpaced) {
    macros.set(name.text, { parameters: null, isVariadic: false, body: rest });
    return;
  }
  const close = rest.findIndex(({ text }) => text === ')');
  if (close < 0) throw new SourceError(name, `the parameters of macro ${name.text} lack a ")"`);
  const parameters = rest
    .slice(1, close)
    .filter(isWord)
    .map(({ text }) => text);
  const isVariadic = rest[close - 1].text === '...';
  if (isVariadic && !isWord(rest[close - 2])) parameters.push('__VA_ARGS__');
  macros.set(name.text, { parameters, isVariadic, body: rest.slice(close + 1) });
}

/** Takes a call's arguments off `pending`, whose last token is the opening bracket. */
function takeArguments(pending: Token[], call: Token, count: number, isVariadic: boolean): Token[][] {
  const args: Token[][] = [[]];
  pending.pop();
  for (let depth = 0; ;) {
    const token = pending.pop();
    if (!token) throw new SourceError(call, `the call of macro ${call.text} lacks a ")"`);
    depth += token.text === '(' ? 1 : token.text === ')' ? -1 : 0;
    if (depth < 0) break;
    if (depth === 0 && token.text === ',' && !(isVariadic && args.length === count)) args.push([]);
    else args[args.length - 1].push(token);
  }
  if (isVariadic && args.length === count - 1) args.push([]);
  if (args.length === count || (count === 0 && args.length === 1 && args[0].length === 0)) return args;
  throw new SourceError(call, `macro ${call.text} takes ${plural(count, 'argument')}, not ${args.length}`);
}

function substitute(macro: Macro, call: Token, args: Token[][], expanded: (arg: Token[]) => Token[]): Token[] {
  const { parameters, body, isVariadic } = macro;
  const argumentAt = (at: number): Token[] | undefined => args[parameters?.indexOf(body[at]?.text) ?? -1];
  const result: Token[] = [];
  let lastWasEmpty = false;
  for (let at = 0; at < body.length; at++) {
    const isPasted = body[at].text === '##' && at + 1 < body.length;
    if (isPasted) at++;
    const own = { ...body[at], line: call.line, column: call.column };
    const [arg, quoted] = [argumentAt(at), own.text === '#' && argumentAt(at + 1)];
    let piece = !arg ? [own] : isPasted || body[at + 1]?.text === '##' ? arg : expanded(arg);
    if (quoted) [piece, at] = [[{ ...own, text: JSON.stringify(spell(quoted)) }], at + 1];
    const left: Token | undefined = isPasted && !lastWasEmpty ? result.at(-1) : undefined;
    lastWasEmpty = piece.length === 0 && !left;
    // `, ## __VA_ARGS__` only drops the comma where nothing follows it.
    if (left?.text === ',' && isVariadic && arg === args.at(-1)) {
      if (piece.length === 0) result.pop();
    } else if (left && piece.length > 0) {
      const joined = tokenLines(left.text + piece[0].text).flat();
      result.pop();
      piece = [...joined.map(({ text }) => ({ ...left, text, hidden: undefined })), ...piece.slice(1)];
    }
    piece.forEach((token, place) => result.push(place === 0 && !left ? { ...token, isSpaced: own.isSpaced } : token));
  }
  return result;
}

export function expand(macros: Macros, tokens: Token[], nesting = 0): Token[] {
  const pending = tokens.toReversed();
  const result: Token[] = [];
  for (let token = pending.pop(); token; token = pending.pop()) {
    const macro = token.hidden?.has(token.text) ? undefined : macros.get(token.text);
    if (!macro || (macro.parameters && pending.at(-1)?.text !== '(')) {
      result.push(token.text === '__LINE__' ? { ...token, text: String(token.line) } : token);
      continue;
    }
    if (nesting > MAX_NESTING || result.length + pending.length > MAX_TOKENS) {
      throw new SourceError(token, `macros may nest ${MAX_NESTING} deep and expand to ${MAX_TOKENS} tokens`);
    }
    const args = macro.parameters ? takeArguments(pending, token, macro.parameters.length, macro.isVariadic) : [];
    const hidden = new Set([...(token.hidden ?? []), token.text]);
    const made = substitute(macro, token, args, (arg) => expand(macros, arg, nesting + 1));
    for (let at = made.length - 1; at >= 0; at--) {
      // Of what an argument hides, only a name that has already refused to expand must stay so.
      const isSpent = made[at].hidden?.has(made[at].text);
      const isSpaced = at === 0 ? token.isSpaced : made[at].isSpaced;
      pending.push({ ...made[at], isSpaced, hidden: isSpent ? made[at].hidden : hidden });
    }
  }
  return result;
}
