import {
  bounded,
  ExpressionError,
  isTrue,
  requireNoBuffer,
  isWhole,
  itemsOf,
  MAX_ITEMS,
  narrow,
  numeric,
  whole,
} from './values.ts';
import type { Numeric, Value } from './values.ts';

type Binary = (a: Value, b: Value) => Value;

/** Beyond this, whole numbers go on as floats, so that no power takes long. */
const EXACT_LIMIT = 2 ** 256;

/** In doubles where that is exact or the operands are floats anyway. */
function arithmetic(float: (a: number, b: number) => number, exact: (a: bigint, b: bigint) => bigint): Binary {
  return (left, right) => {
    const a = typeof left === 'number' ? left : numeric(left);
    const b = typeof right === 'number' ? right : numeric(right);
    const rough = float(Number(a), Number(b));
    if (typeof a === 'number' && typeof b === 'number' && Math.abs(rough) <= Number.MAX_SAFE_INTEGER) return rough;
    return isWhole(a) && isWhole(b) && Math.abs(rough) < EXACT_LIMIT ? narrow(exact(BigInt(a), BigInt(b))) : rough;
  };
}

function bitwise(small: (a: number, b: number) => number, exact: (a: bigint, b: bigint) => bigint): Binary {
  return (a, b) =>
    typeof a === 'number' && typeof b === 'number' && (a | 0) === a && (b | 0) === b
      ? small(a, b)
      : narrow(exact(BigInt(whole(a)), BigInt(whole(b))));
}

function divisor(value: number): number {
  if (value === 0) throw new ExpressionError('Division by zero.');
  return value;
}

function shiftFactor(count: Value): Value {
  if (whole(count) < 0 || whole(count) > 128) throw new ExpressionError('A shift is by 0 to 128 bits.');
  return power(2, count);
}

/** The sign is the divisor's, as in Python. */
function floatModulo(a: number, b: number): number {
  const rest = a % divisor(b);
  return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest + 0;
}

const exactModulo = (a: bigint, b: bigint): bigint => ((a % b) + b) % b;
const add = arithmetic(
  (a, b) => a + b,
  (a, b) => a + b,
);
const multiply = arithmetic(
  (a, b) => a * b,
  (a, b) => a * b,
);
const floorDivide = arithmetic(
  (a, b) => Math.round((a - floatModulo(a, b)) / b),
  (a, b) => (a - exactModulo(a, b)) / b,
);
const wholePower = arithmetic(Math.pow, (a, b) => a ** b);
const power: Binary = (a, b) => (numeric(b) < 0 ? Number(numeric(a)) ** Number(b) : wholePower(a, b));

function join(a: Value, b: Value): Value {
  const joined =
    Array.isArray(a) && Array.isArray(b) ? [...a, ...b] : typeof a === 'string' && typeof b === 'string' ? a + b : null;
  if (joined === null) return add(a, b);
  if (joined.length > MAX_ITEMS) throw new ExpressionError(`A list or text holds at most ${MAX_ITEMS} items.`);
  return joined;
}

export const BINARY: Record<string, Binary> = {
  '+': (a, b) => (typeof a === 'number' ? add(a, b) : join(a, b)),
  '-': arithmetic(
    (a, b) => a - b,
    (a, b) => a - b,
  ),
  '*': multiply,
  '/': (a, b) => Number(numeric(a)) / divisor(Number(numeric(b))),
  '//': floorDivide,
  '%': arithmetic(floatModulo, exactModulo),
  '**': power,
  '<<': (a, b) => multiply(whole(a), shiftFactor(b)),
  '>>': (a, b) => floorDivide(whole(a), shiftFactor(b)),
  '&': bitwise(
    (a, b) => a & b,
    (a, b) => a & b,
  ),
  '|': bitwise(
    (a, b) => a | b,
    (a, b) => a | b,
  ),
  '^': bitwise(
    (a, b) => a ^ b,
    (a, b) => a ^ b,
  ),
};

export const UNARY: Record<string, (a: Value) => Value> = {
  '-': (a) => BINARY['-'](0, a),
  '+': numeric,
  '~': (a) => BINARY['-'](-1, whole(a)),
  '!': (a) => !isTrue(a),
};

function equal(a: Value, b: Value): boolean {
  return same(Array.isArray(a) && Array.isArray(b) ? bounded(a) : a, b);
}

function same(a: Value, b: Value): boolean {
  [a, b].forEach(requireNoBuffer);
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => same(item, b[at]));
  if ([a, b].some((value) => typeof value === 'string' || typeof value === 'object')) return a === b;
  const [x, y]: Numeric[] = [numeric(a), numeric(b)];
  return x <= y && x >= y;
}

function contains(item: Value, list: Value): boolean {
  if (typeof item === 'string' && typeof list === 'string') return list.includes(item);
  return itemsOf(list).some((other) => equal(item, other));
}

export const COMPARISONS: Record<string, (a: Value, b: Value) => boolean> = {
  '<': (a, b) => numeric(a) < numeric(b),
  '<=': (a, b) => numeric(a) <= numeric(b),
  '>': (a, b) => numeric(a) > numeric(b),
  '>=': (a, b) => numeric(a) >= numeric(b),
  '==': (a, b) => a === b || equal(a, b),
  '!=': (a, b) => !equal(a, b),
  in: contains,
  'not in': (a, b) => !contains(a, b),
};
