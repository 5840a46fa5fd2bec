import { BrookError } from '../error.ts';
import { Cursor, MAX_NESTING } from './cursor.ts';
import { MAX_TOKENS, tokenize, tooLong, type Token } from './tokens.ts';

interface Macro {
  /** Null where it takes no brackets. The last is `__VA_ARGS__` if it takes any number. */
  parameters: string[] | null;
  body: Token[];
}

/** `within` names the macros that made the token, which may not expand again inside it. */
type Expanded = Token & { within?: readonly string[] };

const REST = '__VA_ARGS__';

/** Tokens read and made, in all. */
const MAX_WORK = 1.5 * MAX_TOKENS;

/** Takes a call's arguments off `pending`, whose next token is its last. */
function argumentsOf(name: Token, parameters: string[], pending: Expanded[]): Map<string, Expanded[]> {
  const args: Expanded[][] = [[]];
  pending.pop();
  for (let depth = 0; ;) {
    const token = pending.pop();
    if (!token) throw new BrookError(name.place, `The call of macro ${name.text} lacks its ")".`);
    if (token.text === ')' && depth-- === 0) break;
    if (token.text === '(') depth++;
    if (token.text === ',' && depth === 0 && parameters[args.length - 1] !== REST) args.push([]);
    else args[args.length - 1].push(token);
  }
  if (parameters[args.length] === REST) args.push([]);
  if (args.length !== parameters.length && (parameters.length > 0 || args.flat().length > 0))
    throw new BrookError(name.place, `Macro ${name.text} takes ${parameters.length} arguments, not ${args.length}.`);
  return new Map(parameters.map((parameter, at) => [parameter, args[at]]));
}

export class Macros {
  private readonly known = new Map<string, Macro>();
  private work = 0;

  has(name: string): boolean {
    return this.known.has(name);
  }

  remove(name: string): void {
    this.known.delete(name);
  }

  /** From what follows `#define`. */
  define(line: Cursor): void {
    const { text } = line.name('the name of a macro');
    const parameter = (): string => (line.accept('...') ? REST : line.name('the name of a parameter').text);
    const parameters = !line.peek().followsSpace && line.accept('(') ? line.list(')', parameter) : null;
    const body: Token[] = [];
    while (!line.isDone) body.push(line.next());
    this.known.set(text, { parameters, body });
  }

  expand(tokens: Expanded[], depth = 0): Expanded[] {
    const [pending, done] = [tokens.toReversed(), [] as Expanded[]];
    for (let token = pending.pop(); token; token = pending.pop()) {
      if (++this.work > MAX_WORK) throw tooLong(token.place);
      const macro = this.known.get(token.text);
      if (!macro || token.within?.includes(token.text) || (macro.parameters && pending.at(-1)?.text !== '(')) {
        done.push(token);
        continue;
      }
      const within = [...(token.within ?? []), token.text];
      if (Math.max(depth, within.length) > MAX_NESTING)
        throw new BrookError(token.place, `Macros nest at most ${MAX_NESTING} deep.`);
      const before = pending.length;
      const args = macro.parameters && argumentsOf(token, macro.parameters, pending);
      this.work += before - pending.length;
      for (const made of this.substitute(macro, token, args, depth).reverse())
        pending.push({ ...made, within: made.within ? [...new Set([...made.within, ...within])] : within });
    }
    return done;
  }

  /** Tokens of the body take the place of the call, which is where a mistake is best shown. */
  private substitute(
    { body }: Macro,
    { place }: Token,
    args: Map<string, Expanded[]> | null,
    depth: number,
  ): Expanded[] {
    const made: Expanded[] = [];
    let wasEmpty = false;
    body.forEach((token, at) => {
      const [before, arg] = [body[at - 1]?.text, args?.get(token.text)];
      if (token.text === '##' || (token.text === '#' && args)) return;
      let parts: Expanded[] = arg ?? [{ ...token, place }];
      if (arg && before === '#') parts = [{ ...token, place, kind: 'quoted', text: '""' }];
      else if (arg && before !== '##' && body[at + 1]?.text !== '##') parts = this.expand(arg, depth + 1);
      const left = before === '##' && parts.length > 0 && !wasEmpty && made.pop();
      if (left) {
        const joined = left.text + parts[0].text;
        this.work += joined.length;
        parts = [...tokenize(joined, place.file).map((part) => ({ ...part, place })), ...parts.slice(1)];
      }
      wasEmpty = parts.length === 0 && (wasEmpty || before !== '##');
      if ((this.work += parts.length) > MAX_WORK) throw tooLong(place);
      for (const part of parts) made.push(part);
    });
    return made;
  }
}
