import type { Place } from '../model/experiments/experiment.ts';
import { topOf } from '../model/experiments/mistake.ts';
import { plural } from '../model/format.ts';
import { constantValue } from './constant.ts';
import { Cursor } from './cursor.ts';
import { SourceError, spell, tokenize, tooLong, type Token } from './tokens.ts';

interface Macro {
  /** Null where it takes no brackets. */
  parameters: string[] | null;
  isVariadic?: boolean;
  /** A function for a built-in macro, such as `__LINE__`. */
  body: Token[] | ((call: Token, operand: Token[]) => Token[]);
}

interface Expansion {
  /** The lines that follow, into which a call's arguments may run. An empty one stands for a directive. */
  lines?: Iterator<Token[], void>;
  /** In an `#if`, where `defined` is an operator: gains each name that the answer depends on. */
  consulted?: Set<string>;
  depth?: number;
}

export const MAX_TOKENS = 2_000_000;
const MAX_NESTING = 500;

/** C++ has them. */
const WORD_OPERATORS = new Map(Object.entries({ and: '&&', or: '||', not: '!' }));
/** Questions that only the compiler can answer. Sources ask them to use what is optional, so no is the safe answer. */
const QUESTION = /^__has_(include|extension|feature|builtin|(c_|cpp_)?attribute)$/;

/** Tokens that wait to be scanned, the next one last. A string marks the end of the macro of that name. */
type Pending = (Token | string)[];

/** Two tokens that make no single one stay apart, as older preprocessors let them. */
function pasted(left: Token, right: Token): Token[] {
  const [{ kind, text } = left] = tokenize(left.text + right.text);
  return text === left.text + right.text ? [{ ...left, kind, text, isRecursive: false }] : [left, right];
}

function stringized(tokens: Token[]): string {
  const escaped = (token: Token): Token => ({ ...token, text: token.text.replace(/["\\]/g, '\\$&') });
  return `"${spell(tokens.map((token) => (token.kind === 'quoted' ? escaped(token) : token)))}"`;
}

export class Macros {
  readonly known = new Map<string, Macro>();
  private readonly expanding = new Set<string>();
  private readonly maxTokens: number;
  private work = 0;

  constructor(maxTokens = MAX_TOKENS) {
    this.maxTokens = maxTokens;
  }

  /** `operands` follow the `#define` at `place`. */
  define(operands: Token[], place: Place): void {
    const line = new Cursor(operands, place);
    const { text: name } = line.name('the name of a macro');
    let isVariadic = false;
    const parameter = (): string => {
      const text = line.sees('...') ? '__VA_ARGS__' : line.name('the name of a parameter').text;
      isVariadic = line.accept('...');
      return text;
    };
    const parameters = !line.peek().followsSpace && line.accept('(') ? line.list(')', parameter) : null;
    this.known.set(name, { parameters, isVariadic, body: operands.slice(line.at) });
  }

  /** As `-D` does. */
  defineGiven(name: string, value: string, file = ''): void {
    this.define(tokenize(`${name} ${value}`, file), topOf(file));
  }

  /** Whether the condition of an `#if` holds. `true` is 1, as in OpenCL C and C++, and any other name 0. */
  holds(condition: Token[], place: Place, consulted = new Set<string>()): boolean {
    const tokens = this.expand(condition, { consulted }).map((token) => ({
      ...token,
      text: WORD_OPERATORS.get(token.text) ?? token.text,
    }));
    return constantValue(tokens, place, ({ text }) => BigInt(text === 'true')) !== 0n;
  }

  /** Counts tokens that are read or made. Twice the limit leaves room for those that are only passed on. */
  spend(tokens: number, place: Place): void {
    if ((this.work += tokens) > 2 * this.maxTokens) throw tooLong(place, this.maxTokens);
  }

  expand(tokens: Token[], { lines, consulted, depth = 0 }: Expansion = {}): Token[] {
    const pending: Pending = tokens.toReversed();
    const result: Token[] = [];
    const next = (): Token | undefined => this.next(pending, lines);
    try {
      for (let token = next(); token; token = next()) {
        if (consulted && token.text === 'defined') token = this.defined(token, next, consulted);
        if (token.kind === 'name') consulted?.add(token.text);
        if (consulted && QUESTION.test(token.text) && !this.known.has(token.text)) {
          if (next()?.text === '(') this.argumentsOf(token, { parameters: ['what'], isVariadic: true, body: [] }, next);
          token = { ...token, kind: 'number', text: '0' };
        }
        const macro = token.kind === 'name' && !token.isRecursive && this.known.get(token.text);
        const following = macro && macro.parameters ? this.next(pending, lines, true) : undefined;
        if (!macro || (macro.parameters && following?.text !== '(')) {
          if (following) pending.push(following);
          if (result.push(token) > this.maxTokens) throw tooLong(token.place, this.maxTokens);
          continue;
        }
        if (depth > MAX_NESTING) throw new SourceError(token.place, `Macros nest at most ${MAX_NESTING} deep.`);
        const args = this.argumentsOf(token, macro, next);
        const made = this.substitute(macro, token, args, { consulted, depth: depth + 1 });
        if (made.length > 0) made[0] = { ...made[0], followsSpace: token.followsSpace };
        this.expanding.add(token.text);
        pending.push(token.text);
        for (const part of made.reverse()) pending.push(part);
      }
      return result;
    } finally {
      // A caller may go on after a mistake.
      for (const item of pending) if (typeof item === 'string') this.expanding.delete(item);
    }
  }

  /** A directive may stand among a call's arguments, but not before its bracket. */
  private next(pending: Pending, lines: Expansion['lines'], stopsAtDirective = false): Token | undefined {
    for (;;) {
      while (pending.length === 0) {
        const line = lines?.next().value;
        if (!line || (stopsAtDirective && line.length === 0)) return undefined;
        for (const token of line.toReversed()) pending.push(token);
      }
      const item = pending.pop();
      if (typeof item !== 'string')
        return item && this.expanding.has(item.text) ? { ...item, isRecursive: true } : item;
      this.expanding.delete(item);
    }
  }

  private defined(operator: Token, next: () => Token | undefined, consulted: Set<string>): Token {
    const first = next();
    const [name, closer] = first?.text === '(' ? [next(), next()?.text] : [first, ')'];
    if (name?.kind !== 'name' || closer !== ')')
      throw new SourceError(operator.place, 'Expected the name of a macro, as in defined(NAME).');
    consulted.add(name.text);
    return { ...operator, kind: 'number', text: this.known.has(name.text) ? '1' : '0' };
  }

  /** Reads on from the opening bracket. */
  private argumentsOf({ text: name, place }: Token, macro: Macro, next: () => Token | undefined): Token[][] {
    if (!macro.parameters) return [];
    const count = macro.parameters.length;
    const args: Token[][] = [[]];
    for (let depth = 0; ;) {
      const token = next();
      if (!token) throw new SourceError(place, `The call of macro ${name} lacks its ")".`);
      this.spend(1, place);
      depth += token.text === '(' ? 1 : token.text === ')' ? -1 : 0;
      if (depth < 0) break;
      if (depth === 0 && token.text === ',' && !(macro.isVariadic && args.length === count)) args.push([]);
      else args[args.length - 1].push(token);
    }
    if (macro.isVariadic && args.length === count - 1) args.push([]);
    if (args.length === count || (count === 0 && args.length === 1 && args[0].length === 0)) return args;
    throw new SourceError(place, `Macro ${name} takes ${plural(count, 'argument')}, not ${args.length}.`);
  }

  private substitute({ parameters, isVariadic, body }: Macro, call: Token, args: Token[][], inner: Expansion): Token[] {
    if (typeof body === 'function') return body(call, this.expand(args.flat(), inner));
    const indexAt = (at: number): number => parameters?.indexOf(body[at]?.text) ?? -1;
    const expanded: Token[][] = [];
    const made: Token[] = [];
    let wasEmpty = false;
    for (let at = 0; at < body.length; at++) {
      const isPasted = body[at].text === '##' && at + 1 < body.length;
      if (isPasted) at++;
      const [own, index] = [{ ...body[at], place: call.place }, indexAt(at)];
      let piece = args[index] ?? [own];
      if (own.text === '#' && indexAt(at + 1) >= 0) {
        piece = [{ ...own, kind: 'quoted', text: stringized(args[indexAt(++at)]) }];
        this.spend(piece[0].text.length, call.place);
      } else if (index >= 0 && !isPasted && body[at + 1]?.text !== '##')
        piece = expanded[index] ??= this.expand(piece, inner);
      const left: Token | undefined = isPasted && !wasEmpty ? made.at(-1) : undefined;
      wasEmpty = piece.length === 0 && !left;
      // `, ## __VA_ARGS__` pastes nothing. It drops the comma where no argument follows.
      if (left?.text === ',' && isVariadic && index === args.length - 1) {
        if (piece.length === 0) made.pop();
      } else if (left && piece.length > 0) {
        this.spend(left.text.length + piece[0].text.length, call.place);
        made.pop();
        piece = [...pasted(left, piece[0]), ...piece.slice(1)];
      } else if (index >= 0 && piece.length > 0) piece = piece.with(0, { ...piece[0], followsSpace: own.followsSpace });
      this.spend(piece.length, call.place);
      // Rewriters know a token by its identity, and an argument may be used twice.
      for (const token of piece) made.push({ ...token });
    }
    return made;
  }
}
