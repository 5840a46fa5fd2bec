// Tells whether an expression is floating-point. What it cannot tell counts as an integer.
import { declarationsOf, type Declaration } from '../../c/declarations.ts';
import { closerOf, has, type Token } from '../../c/tokens.ts';
import type { Unit } from '../../c/unit.ts';
import { cached } from '../../model/lists.ts';
import { afterAccess, type Routine } from './code.ts';

const FLOAT = /^(float|double|half)\d*$/;
const INTEGER = /^(u?(char|short|int|long)\d*|unsigned|signed|size_t)$/;
const FLOAT_LITERAL = /^(0x.*p|(?!0x).*[.e])/i;
const GIVES_FLOAT = /^(read_image[fh]|vloada?_half|(convert|as)_(float|double|half))/;
/** Other built-in functions give floats if they are given any. */
const GIVES_INTEGER = /^(read_image|convert_|as_|is[a-z]+$|(signbit|ilogb|any|all|sizeof|vec_step)$|get_)/;
const COMPARISON = /^([<>]=?|[=!]=|&&|\|\|)$/;

export class Floats {
  private readonly unit: Unit;
  private readonly declared = new Map<Routine, Map<string | undefined, Declaration[]>>();
  private readonly outer: Map<string | undefined, Declaration[]>;
  private readonly members: Map<string | undefined, Declaration[]>;

  constructor(unit: Unit) {
    const { declarations } = (this.unit = unit);
    this.outer = byName(declarations.filter(({ scope }) => scope === ''));
    this.members = byName(declarations.flatMap(({ members }) => members ?? []));
  }

  /** Where a cast or a conversion to an integer begins at `at`: its operand, and the index after that. */
  conversionAt(tokens: Token[], at: number): { operand: Token[]; end: number } | null {
    const isCall = /^convert_u?(char|short|int|long)/.test(tokens[at].text);
    if (!isCall && !has(this.castAt(tokens, at), INTEGER)) return null;
    const start = isCall ? at + 1 : closerOf(tokens, at) + 1;
    let end = start;
    while (/^[-+*!~]$/.test(tokens[end]?.text) || this.castAt(tokens, end).length > 0) end = closerOf(tokens, end) + 1;
    if (tokens[end]?.kind === 'name' && tokens[end + 1]?.text === '(') end++;
    end = afterAccess(tokens, closerOf(tokens, end));
    return { operand: tokens.slice(start, end), end };
  }

  isFloating(tokens: Token[], routine: Routine): boolean {
    const top: number[] = [];
    for (let at = 0; at < tokens.length; at = closerOf(tokens, at) + 1) top.push(at);
    const question = top.find((at) => tokens[at].text === '?');
    if (question) return this.isFloating(tokens.slice(question + 1), routine);
    if (top.some((at) => COMPARISON.test(tokens[at].text))) return false;
    let next = 0;
    return top.some((at) => {
      if (at < next) return false;
      const { text, kind } = tokens[at];
      next = this.conversionAt(tokens, at)?.end ?? at;
      if (next > at) return false;
      if (kind === 'number') return FLOAT_LITERAL.test(text);
      if (text === '(') return has(this.castAt(tokens, at), FLOAT) || this.isFloating(inside(tokens, at), routine);
      if (kind !== 'name') return false;
      const isCall = tokens[at + 1]?.text === '(';
      next = afterAccess(tokens, isCall ? closerOf(tokens, at + 1) : at);
      if (!isCall || this.outer.has(text)) return this.holdsFloats(tokens.slice(at, next), routine);
      return GIVES_FLOAT.test(text) || (!GIVES_INTEGER.test(text) && this.isFloating(inside(tokens, at + 1), routine));
    });
  }

  /** The words of the type, where a cast to a number begins at `at`. */
  private castAt(tokens: Token[], at: number): { text: string }[] {
    const words = tokens[at]?.text === '(' ? this.unit.resolved(inside(tokens, at)) : [];
    const isType = words.every((word) => word === 'const' || FLOAT.test(word) || INTEGER.test(word));
    return isType ? words.map((text) => ({ text })) : [];
  }

  /** Of a name with its subscripts and fields. */
  private holdsFloats(access: Token[], routine: Routine): boolean {
    const own = cached(this.declared, routine, () => byName([...routine.declared, ...declarationsOf(routine.body)]));
    const isFloat = (some: Declaration[] = []): boolean => some.some((each) => FLOAT.test(this.unit.baseOf(each)));
    let isFloating = isFloat(own.get(access[0].text)) || isFloat(this.outer.get(access[0].text));
    for (let at = 1; at < access.length && !isFloating; at = closerOf(access, at) + 1)
      if (access[at].kind === 'name') isFloating = isFloat(this.members.get(access[at].text));
    return isFloating;
  }
}

const byName = (declarations: Declaration[]): Map<string | undefined, Declaration[]> =>
  Map.groupBy(declarations, ({ name }) => name?.text);

const inside = (tokens: Token[], open: number): Token[] => tokens.slice(open + 1, closerOf(tokens, open));
