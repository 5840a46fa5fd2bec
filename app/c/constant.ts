// Integer constant expressions, in the arithmetic of `#if`: 64 bits, and unsigned where an operand is.
import type { Place } from '../model/experiments/experiment.ts';
import { Cursor } from './cursor.ts';
import { SourceError, type Token } from './tokens.ts';

interface Integer {
  value: bigint;
  isUnsigned: boolean;
}

/** The value of a name, such as an enumerator. Undefined for one that has none. */
export type NameValue = (name: Token) => bigint | undefined;

const LEVELS = ['||', '&&', '|', '^', '&', '== !=', '< <= > >=', '<< >>', '+ -', '* / %'];
export const PRECEDENCE = new Map(LEVELS.flatMap((level, at) => level.split(' ').map((operator) => [operator, at])));

const shifted = (a: bigint, left: bigint): bigint => a << (left > 64n ? 64n : left < -64n ? -64n : left);

const BINARY: Record<string, (a: bigint, b: bigint) => bigint | boolean> = {
  '||': (a, b) => Boolean(a || b),
  '&&': (a, b) => Boolean(a && b),
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '&': (a, b) => a & b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '<<': (a, b) => shifted(a, b),
  '>>': (a, b) => shifted(a, -b),
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => b && a / b,
  '%': (a, b) => b && a % b,
};

const ESCAPES: Partial<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

/** A truth value is signed, whatever was compared. */
function integer(value: bigint | boolean, isUnsigned = false): Integer {
  if (typeof value === 'boolean') return { value: BigInt(value), isUnsigned: false };
  return { value: isUnsigned ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value), isUnsigned };
}

/** The value of an integer or character literal. Null for any other token. */
export function integerOf(text: string): Integer | null {
  const [, digits, suffix] =
    /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$/i.exec(text.replace(/\b'\b/g, '')) ?? [];
  if (digits) {
    const value = BigInt(digits.replace(/^0(?=\d)/, '0o'));
    return { value, isUnsigned: /u/i.test(suffix) || value >= 2n ** 63n };
  }
  const [whole, prefix, hex, octal, escaped, plain] =
    /^([uUL]?)'(?:\\x([\da-fA-F]{1,8})|\\([0-7]{1,3})|\\(.)|([^\\]))'$/.exec(text) ?? [];
  if (!whole) return null;
  const code = hex ? parseInt(hex, 16) : octal ? parseInt(octal, 8) : ESCAPES[escaped];
  const value = BigInt(code ?? (escaped ?? plain).charCodeAt(0));
  // A plain char is signed in OpenCL C.
  return integer(prefix ? value : BigInt.asIntN(8, value), /u/i.test(prefix));
}

/** Reads one constant expression. Without `isEvaluated`, as after `0 &&`, a division by zero is no mistake. */
export function parseConstant(cursor: Cursor, valueOf?: NameValue): bigint {
  function operand(isEvaluated: boolean): Integer {
    const token = cursor.peek();
    const inner = (): Integer => cursor.nested(() => operand(isEvaluated));
    if (/^[-+~!]$/.test(token.text)) {
      cursor.next();
      const { value, isUnsigned } = inner();
      return integer({ '-': -value, '~': ~value, '!': !value }[token.text] ?? value, isUnsigned);
    }
    if (cursor.accept('(')) {
      const isCast = ['int', 'uint', 'unsigned', 'size_t'].some((type) => cursor.accept(type));
      const result = isCast ? null : conditional(isEvaluated);
      cursor.expect(')');
      return result ?? inner();
    }
    const named = token.kind === 'name' ? valueOf?.(token) : undefined;
    const result = named === undefined ? integerOf(token.text) : integer(named);
    if (!result) throw cursor.expected('a constant whole number');
    if (result.value >= 2n ** 64n) throw new SourceError(token.place, `${token.text} does not fit 64 bits.`);
    cursor.next();
    return result;
  }

  function binary(least: number, isEvaluated: boolean): Integer {
    let left = operand(isEvaluated);
    for (let level; (level = PRECEDENCE.get(cursor.peek().text) ?? -1) >= least;) {
      const { text, place } = cursor.next();
      const isDecided = text === (left.value ? '||' : '&&');
      const right = binary(level + 1, isEvaluated && !isDecided);
      if (isEvaluated && !right.value && /[/%]/.test(text)) throw new SourceError(place, 'This divides by zero.');
      const isShift = text === '<<' || text === '>>';
      const isUnsigned = left.isUnsigned || (right.isUnsigned && !isShift);
      const [a, b] = [integer(left.value, isUnsigned), isShift ? right : integer(right.value, isUnsigned)];
      left = integer(BINARY[text](a.value, b.value), isUnsigned);
    }
    return left;
  }

  function conditional(isEvaluated: boolean): Integer {
    return cursor.nested(() => {
      const test = binary(0, isEvaluated);
      if (!cursor.accept('?')) return test;
      const then = conditional(isEvaluated && test.value !== 0n);
      cursor.expect(':');
      const otherwise = conditional(isEvaluated && test.value === 0n);
      return integer((test.value ? then : otherwise).value, then.isUnsigned || otherwise.isUnsigned);
    });
  }

  return conditional(true).value;
}

/** `place` is blamed where there are no tokens. */
export function constantValue(tokens: Token[], place: Place, valueOf?: NameValue): bigint {
  const cursor = new Cursor(tokens, place);
  const value = parseConstant(cursor, valueOf);
  if (!cursor.isDone) throw cursor.expected('the end of the expression');
  return value;
}
