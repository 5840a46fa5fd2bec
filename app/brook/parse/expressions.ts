import { PRECEDENCE } from '../../c/constant.ts';
import type { Cursor } from '../../c/cursor.ts';
import { ASSIGNMENT, type Token } from '../../c/tokens.ts';
import { element, member, position, reference, subscript } from '../check/access.ts';
import { assign, increment } from '../check/assignments.ts';
import { call, construct } from '../check/calls.ts';
import { cast, convert, literal } from '../check/conversions.ts';
import { binary, choice, sequence, unary } from '../check/operators.ts';
import type { Scope } from '../check/scope.ts';
import { BrookError, leftOut } from '../error.ts';
import { isIndexed, type Expression } from '../tree.ts';
import { INT, type ValueType } from '../types.ts';
import { literalOf } from './literals.ts';
import type { TypeNames } from './type-names.ts';

/** A chain of operators is a tree as deep as it is long. */
const MAX_OPERATORS = 500;

/** Each node is checked as it is made, so what comes out is typed. */
export class ExpressionParser {
  private readonly cursor: Cursor;
  private readonly types: TypeNames;
  private readonly scope: Scope;
  private operators = 0;

  constructor(cursor: Cursor, types: TypeNames, scope: Scope) {
    this.cursor = cursor;
    this.types = types;
    this.scope = scope;
  }

  full(): Expression {
    this.operators = 0;
    return this.commas();
  }

  /** One that stops at a comma. */
  single(): Expression {
    this.operators = 0;
    return this.assignment();
  }

  initialiser(type: ValueType): Expression {
    const { cursor } = this;
    const { place } = cursor.peek();
    if (!cursor.accept('{')) return convert(this.single(), type);
    let count = 0;
    const part = (): Expression => {
      const field = type.kind === 'struct' && type.fields.at(count++);
      return field ? cursor.nested(() => this.initialiser(field.type)) : this.single();
    };
    return construct(type, cursor.list('}', part), place);
  }

  private operator(): Token {
    const token = this.cursor.next();
    if (++this.operators > MAX_OPERATORS)
      throw new BrookError(token.place, `An expression has at most ${MAX_OPERATORS} operators. Split it.`);
    return token;
  }

  private commas(): Expression {
    const parts = [this.assignment()];
    while (this.cursor.accept(',')) parts.push(this.assignment());
    return sequence(parts);
  }

  private assignment(): Expression {
    const { cursor } = this;
    return cursor.nested(() => {
      const left = this.binary(0);
      if (cursor.accept('?')) {
        const then = this.commas();
        cursor.expect(':');
        return choice(left, then, this.assignment());
      }
      if (!ASSIGNMENT.test(cursor.peek().text)) return left;
      const { text, place } = this.operator();
      return assign(left, text.slice(0, -1), this.assignment(), place, this.scope);
    });
  }

  private binary(least: number): Expression {
    let left = this.unary();
    for (;;) {
      const level = PRECEDENCE.get(this.cursor.peek().text) ?? -1;
      if (level < least) return left;
      const { text, place } = this.operator();
      left = binary(text, left, this.binary(level + 1), place);
    }
  }

  private startsType(ahead: number): boolean {
    const { text } = this.cursor.peek(ahead);
    return this.types.starts(text) && !this.scope.find(text);
  }

  private unary(): Expression {
    const { cursor } = this;
    const { text, place } = cursor.peek();
    const operand = (): Expression => cursor.nested(() => this.unary());
    if (text === '*' || text === '&') throw leftOut(place, 'A pointer');
    if (['+', '-', '!', '~'].includes(text)) return unary(this.operator().text, operand(), place);
    if (text === '++' || text === '--') return increment(this.operator(), operand(), 'prefix', this.scope);
    const isCast =
      text === '(' &&
      this.startsType(1) &&
      ![2, 3].some((ahead) => cursor.peek(ahead).text === '(' && cursor.peek(ahead - 1).text !== ')');
    if (!isCast) return this.postfix(this.primary());
    cursor.next();
    const type = this.types.parseValue(cursor);
    cursor.expect(')');
    const value = operand();
    // Of `(float2)(a, b)` C would take the last part alone, where whoever knows OpenCL means both.
    if (value.kind === 'sequence' && !value.parts.some(({ kind }) => kind === 'assign'))
      return construct(type, value.parts, place);
    return cast(value, type, place);
  }

  private postfix(start: Expression): Expression {
    const { cursor } = this;
    for (let value = start; ;) {
      const { text, place } = cursor.peek();
      if (text === '->') throw leftOut(place, 'A pointer');
      if (text === '[') {
        this.operator();
        value = subscript(value, this.commas(), place);
        cursor.expect(']');
        continue;
      }
      if (text !== '.' && text !== '++' && text !== '--') return value;
      const token = this.operator();
      value =
        text === '.'
          ? member(value, cursor.name('a component or field'))
          : increment(token, value, 'postfix', this.scope);
    }
  }

  private primary(): Expression {
    const { cursor, scope } = this;
    const { kind, text, place } = cursor.peek();
    if (kind === 'number' || kind === 'quoted')
      return literalOf(cursor.next(), scope.kernel.usesDouble ? 'double' : 'float');
    if (cursor.accept('(')) {
      const inner = this.commas();
      cursor.expect(')');
      return inner;
    }
    if (this.startsType(0)) {
      const type = this.types.parseValue(cursor);
      cursor.expect('(');
      return construct(
        type,
        cursor.list(')', () => this.assignment()),
        place,
      );
    }
    const name = cursor.name('a value');
    if (text === 'sizeof') throw leftOut(place, 'sizeof');
    if (text === 'indexof') {
      const hasBrackets = cursor.accept('(');
      const stream = cursor.name('the name of a stream');
      if (hasBrackets) cursor.expect(')');
      return position(place, scope, stream);
    }
    if (cursor.accept('(')) return call(name, () => cursor.list(')', () => this.argument()), scope);
    if ((text === 'true' || text === 'false') && !scope.find(text)) return literal(Number(text === 'true'), INT, place);
    const variable = scope.use(name);
    if (!isIndexed(variable)) return reference(variable, place);
    const indices: Expression[] = [];
    // Brackets past the stream's own choose a component of the element.
    while (indices.length < variable.extents.length && cursor.accept('[')) {
      indices.push(this.commas());
      cursor.expect(']');
    }
    return element(variable, indices, place, scope);
  }

  /** Only here may a whole gather stand alone. */
  private argument(): Expression {
    const variable = this.scope.find(this.cursor.peek().text);
    const isWhole = variable && isIndexed(variable) && this.cursor.peek(1).text !== '[';
    return isWhole ? reference(variable, this.cursor.next().place) : this.assignment();
  }
}
