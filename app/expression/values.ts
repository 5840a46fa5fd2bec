import { unknownName } from '../model/errors.ts';

/** Whole numbers become `bigint` where a double would round them, so hashes and 64-bit data stay exact. */
export type Numeric = number | bigint;

/** The initial contents of a buffer, as an expectation sees them. */
export interface ArrayValue {
  shape: number[];
  length: number;
  /** A list where each item is an array or a vector in a struct. */
  at(index: number): Value;
  /** Of an array of structs: that field of each. */
  field?(name: string): ArrayValue;
  /** Equal keys promise equal contents. */
  key?: string;
  /** Where a double holds each value. */
  numbers?: Numbers;
}

export type WriteBlock = (into: Float64Array, first: number) => void;

/** A buffer's values for a translated expression. */
export interface Numbers {
  /** Without it, every read goes through `reader`. */
  write?: WriteBlock;
  /** It may have to make the whole array. */
  reader: () => (index: number) => number;
}

export type Value = Numeric | string | boolean | Value[] | ArrayValue;

/** A name whose value changes between evaluations of one compiled expression. */
export class Variable {
  value: Value = 0;
}

/** Nested values go by their dotted names. */
export type Scope = ReadonlyMap<string, Value | Variable>;

export class ExpressionError extends Error {
  /** Where in the text, from 0. */
  readonly offset: number;

  constructor(message: string, offset = 0) {
    super(message);
    this.offset = offset;
  }
}

export class UnknownNameError extends ExpressionError {
  readonly sought: string;

  constructor(sought: string, known: string[], offset: number) {
    super(unknownName('name', sought, known).message, offset);
    this.sought = sought;
  }
}

/** The text may be a sound expression, but is too long or too deep. */
export class LimitError extends ExpressionError {}

export const MAX_ITEMS = 2 ** 20;
/** Of an expression, and of the lists in a value. */
export const MAX_DEPTH = 64;
const MAX_ITEMS_IN_ALL = 2 ** 22;

/**
 * For a value that is about to be printed or compared. Lists share their items, so a short expression can make one
 * that is too deep for the stack, or that doubles at each level.
 */
export function bounded(value: Value): Value {
  let items = 0;
  const visit = (part: Value, depth: number): void => {
    if (typeof part !== 'object' && typeof part !== 'string') return;
    if ((items += part.length) > MAX_ITEMS_IN_ALL)
      throw new ExpressionError(`A list holds at most ${MAX_ITEMS_IN_ALL} items, with those of the lists in it.`);
    if (!Array.isArray(part)) return;
    if (depth === MAX_DEPTH) throw new ExpressionError(`Lists nest at most ${MAX_DEPTH} deep.`);
    for (const item of part) visit(item, depth + 1);
  };
  visit(value, 0);
  return value;
}

export function narrow(value: bigint): Numeric {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export function isWhole(value: Numeric): boolean {
  return typeof value === 'bigint' || Number.isSafeInteger(value);
}

export function numeric(value: Value): Numeric {
  if (typeof value === 'number' || typeof value === 'bigint') return value;
  if (typeof value === 'boolean') return Number(value);
  if (typeof value === 'string') throw new ExpressionError(`Expected a number, not the text "${value}".`);
  throw new ExpressionError('Expected a number, not a list. An index picks one of its values, as in a[i].');
}

export function whole(value: Value): Numeric {
  const number = numeric(value);
  if (isWhole(number)) return number;
  throw new ExpressionError(`Expected a whole number, not ${number}. Use // to divide and round down.`);
}

export function sequence(value: Value): Pick<ArrayValue, 'length'> & { at(index: number): Value | undefined } {
  if (typeof value === 'object' || typeof value === 'string') return value;
  throw new ExpressionError(`Expected a list, not ${String(value)}.`);
}

export function itemsOf(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  const items = sequence(value);
  return Array.from({ length: items.length }, (_, index) => items.at(index) as Value);
}

/** As a condition, a buffer would always give the same answer, whatever it holds. */
export function requireNoBuffer(value: Value): void {
  if (typeof value === 'object' && 'shape' in value)
    throw new ExpressionError('Expected a number, not a whole buffer. An index picks one of its values, as in a[0].');
}

export function isTrue(value: Value): boolean {
  requireNoBuffer(value);
  return typeof value === 'object' ? value.length > 0 : Boolean(value) || Number.isNaN(value);
}

/** As Python prints it. A float keeps its point, since in C `1 / 2` is not `1 / 2.0`. */
export function formatValue(value: Value, isFloat = false): string {
  if (typeof value === 'boolean') return value ? '1' : '0';
  if (typeof value === 'string') return value;
  if (typeof value === 'object') {
    const items = itemsOf(value).map((item) => (typeof item === 'string' ? `'${item}'` : formatValue(item, isFloat)));
    return `[${items.join(', ')}]`;
  }
  const text = String(value);
  return isFloat && /^-?\d+$/.test(text) ? `${text}.0` : text;
}
