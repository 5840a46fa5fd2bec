import { numberOf, tokenize, type Token } from './tokens.ts';
import { ExpressionError, LimitError, MAX_DEPTH, type Value } from './values.ts';

/** A chain such as `a + b - c` or `a[0][1]` is one node, so only nesting, which is limited, makes a tree deep. */
export type Node =
  | { kind: 'literal'; value: Value; isFloat: boolean }
  | { kind: 'name'; name: string; offset: number }
  | { kind: 'call'; name: string; offset: number; operands: Node[] }
  | { kind: 'unary'; operator: string; operands: Node[] }
  /** An operator stands between each two operands. */
  | { kind: 'binary' | 'compare'; operators: string[]; operands: Node[] }
  /** A conditional's operands are the condition and its two answers. */
  | { kind: 'and' | 'or' | 'conditional' | 'list'; operands: Node[] }
  /** The operands are the list and all its indices; `counts` says how many stand in each pair of brackets. */
  | { kind: 'index'; counts: number[]; operands: Node[] }
  /** The operands are the list, the item and the filter. */
  | { kind: 'comprehension'; variable: string; operands: Node[] };

/** Loosest first, as in Python. */
const BINARY_LEVELS = [['|'], ['^'], ['&'], ['<<', '>>'], ['+', '-'], ['*', '/', '//', '%']];
const COMPARISONS = ['<', '<=', '>', '>=', '==', '!=', 'in'];
const BOOLEANS = new Map(Object.entries({ True: true, False: false, true: true, false: false }));
const ALWAYS: Node = { kind: 'literal', value: true, isFloat: false };

const SCALAR_BYTES = { char: 1, short: 2, half: 2, int: 4, unsigned: 4, float: 4, long: 8, double: 8 };
const TYPE =
  /^(?:cl_|(?:un)?signed )?u?(char|short|half|int|unsigned|float|long|double)(2|3|4|8|16)?(?: long)?(?: int)?$/;

/** Of a scalar or a vector of OpenCL C, in which three take the room of four. */
function bytesOfType(name: string): number | null {
  const [, scalar, width = '1'] = TYPE.exec(name) ?? [];
  return scalar ? SCALAR_BYTES[scalar as keyof typeof SCALAR_BYTES] * (width === '3' ? 4 : Number(width)) : null;
}

class Parser {
  private readonly tokens: Token[];
  private at = 0;
  private depth = 0;

  constructor(text: string) {
    this.tokens = tokenize(text);
  }

  whole(): Node {
    const node = this.expression();
    if (this.tokens[this.at].kind !== 'end') this.refuse('an operator');
    return node;
  }

  private take(...symbols: string[]): string | null {
    const { kind, text } = this.tokens[this.at];
    if (kind !== 'symbol' || !symbols.includes(text)) return null;
    this.at++;
    return text;
  }

  private expect(symbol: string): void {
    if (!this.take(symbol)) this.refuse(`"${symbol}"`);
  }

  private refuse(wanted: string): never {
    const { kind, text, offset } = this.tokens[this.at];
    throw new ExpressionError(`Expected ${wanted}, but found ${kind === 'end' ? 'the end' : `"${text}"`}.`, offset);
  }

  private nested(parse: () => Node): Node {
    // The whole expression is level 0.
    if (this.depth++ > MAX_DEPTH) {
      throw new LimitError(`An expression nests at most ${MAX_DEPTH} deep.`, this.tokens[this.at].offset);
    }
    const node = parse();
    this.depth--;
    return node;
  }

  private expression(): Node {
    return this.nested(() => {
      const node = this.or();
      if (!this.take('if')) return node;
      const condition = this.or();
      this.expect('else');
      return { kind: 'conditional', operands: [condition, node, this.expression()] };
    });
  }

  private or(): Node {
    const operands = [this.and()];
    while (this.take('or', '||')) operands.push(this.and());
    return operands.length > 1 ? { kind: 'or', operands } : operands[0];
  }

  private and(): Node {
    const operands = [this.not()];
    while (this.take('and', '&&')) operands.push(this.not());
    return operands.length > 1 ? { kind: 'and', operands } : operands[0];
  }

  private not(): Node {
    if (this.take('not')) return { kind: 'unary', operator: '!', operands: [this.nested(() => this.not())] };
    const [operands, operators]: [Node[], string[]] = [[this.binary(0)], []];
    for (let operator; (operator = this.take(...COMPARISONS, 'not'));) {
      if (operator === 'not') this.expect('in');
      operators.push(operator === 'not' ? 'not in' : operator);
      operands.push(this.binary(0));
    }
    return operators.length > 0 ? { kind: 'compare', operators, operands } : operands[0];
  }

  private binary(level: number): Node {
    if (level === BINARY_LEVELS.length) return this.unary();
    const [operands, operators]: [Node[], string[]] = [[this.binary(level + 1)], []];
    const [first] = operands;
    for (let operator; (operator = this.take(...BINARY_LEVELS[level]));) {
      const { offset } = this.tokens[this.at - 1];
      operators.push(operator);
      operands.push(this.binary(level + 1));
      // The command line reads 2^20 as a power, and xor would quietly make it 22.
      if (operator === '^' && first.kind === 'literal' && (first.value === 2 || first.value === 10)) {
        throw new ExpressionError(`^ is exclusive or. For a power, write ${first.value}**n.`, offset);
      }
    }
    return operators.length > 0 ? { kind: 'binary', operators, operands } : first;
  }

  private unary(): Node {
    const operator = this.take('-', '+', '~', '!');
    if (operator) return { kind: 'unary', operator, operands: [this.nested(() => this.unary())] };
    const node = this.indexed();
    if (!this.take('**')) return node;
    return { kind: 'binary', operators: ['**'], operands: [node, this.nested(() => this.unary())] };
  }

  /** `p[i].pos.x` is `p['pos.x'][i]`, so the field is looked up once. */
  private indexed(): Node {
    const [whole, brackets, fields]: [Node, Node[][], string[]] = [this.atom(), [], []];
    for (let symbol; (symbol = this.take('[', '.'));) {
      if (symbol === '[') brackets.push(this.items(']'));
      else if (/^[a-z_]/i.test(this.tokens[this.at].text)) fields.push(this.tokens[this.at++].text);
      else this.refuse('the name of a field');
    }
    const field: Node = { kind: 'literal', value: fields.join('.'), isFloat: false };
    const target: Node = fields.length > 0 ? { kind: 'index', counts: [1], operands: [whole, field] } : whole;
    if (brackets.length === 0) return target;
    return { kind: 'index', counts: brackets.map(({ length }) => length), operands: [target, ...brackets.flat()] };
  }

  private atom(): Node {
    const bracket = this.take('(', '[');
    if (bracket) {
      const operands = this.items(bracket === '(' ? ')' : ']');
      const isAlone = operands.length === 1 && this.tokens[this.at - 2].text !== ',';
      return isAlone && (bracket === '(' || operands[0].kind === 'comprehension')
        ? operands[0]
        : { kind: 'list', operands };
    }
    const token = this.tokens[this.at];
    const { kind, text, offset } = token;
    // `in` is a common name for a buffer, and no operator can stand here.
    if ((kind === 'symbol' && text !== 'in') || kind === 'end') this.refuse('a number, a name or "("');
    this.at++;
    if (kind === 'number') return { kind: 'literal', ...numberOf(token) };
    const value = kind === 'string' ? unquote(text) : BOOLEANS.get(text);
    if (value !== undefined) return { kind: 'literal', value, isFloat: false };
    if (text === 'sizeof' && this.take('(')) return this.sizeOf(offset);
    if (this.take('(')) return { kind: 'call', name: text, offset, operands: this.items(')') };
    return { kind: 'name', name: text, offset };
  }

  /** The size of a type that only the source knows is a name, such as `sizeof(real)`, for the scope to supply. */
  private sizeOf(offset: number): Node {
    const words: string[] = [];
    while (this.tokens[this.at].kind === 'name') words.push(this.tokens[this.at++].text);
    if (words.length === 0) this.refuse('a type, such as float');
    this.expect(')');
    const value = bytesOfType(words.join(' '));
    return value
      ? { kind: 'literal', value, isFloat: false }
      : { kind: 'name', name: `sizeof(${words.join(' ')})`, offset };
  }

  private items(closer: string): Node[] {
    const items: Node[] = [];
    while (!this.take(closer)) {
      const item = this.expression();
      items.push(this.take('for') ? this.comprehension(item) : item);
      if (this.take(',')) continue;
      this.expect(closer);
      break;
    }
    return items;
  }

  private comprehension(item: Node): Node {
    if (this.tokens[this.at].kind !== 'name') this.refuse('a name');
    const variable = this.tokens[this.at++].text;
    this.expect('in');
    const list = this.nested(() => this.or());
    const filter = this.take('if') ? this.nested(() => this.or()) : ALWAYS;
    return { kind: 'comprehension', variable, operands: [list, item, filter] };
  }
}

function unquote(text: string): string {
  return text.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ({ n: '\n', t: '\t' })[letter] ?? letter);
}

/** Throws `ExpressionError`. */
export function parse(text: string): Node {
  return new Parser(text).whole();
}
