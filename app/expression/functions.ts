import { roundToEven } from '../model/numbers.ts';
import { BINARY } from './operators.ts';
import { bounded, ExpressionError, formatValue, isTrue, isWhole, itemsOf, MAX_ITEMS, narrow } from './values.ts';
import { numeric, sequence, whole, type Numeric, type Value } from './values.ts';

export interface Builtin {
  arity: [least: number, most: number];
  /** Whether it gives a float; left out where that follows from its arguments. */
  isFloat?: boolean;
  call: (...args: Value[]) => Value;
}

const real = (value: Value): number => Number(numeric(value));

function rounding(round: (value: number) => number): Builtin {
  const call = (value: Value): Numeric => {
    if (isWhole(numeric(value))) return numeric(value);
    if (!Number.isFinite(value)) throw new ExpressionError(`${formatValue(value)} has no whole value.`);
    return narrow(BigInt(round(real(value))));
  };
  return { arity: [1, 1], isFloat: false, call };
}

function extreme(isBetter: (a: Numeric, b: Numeric) => boolean): Builtin {
  const call = (...args: Value[]): Value => {
    const items = args.length === 1 ? itemsOf(args[0]) : args;
    if (items.length === 0) throw new ExpressionError('An empty list has no least or greatest item.');
    return items.reduce((best, item) => (isBetter(numeric(item), numeric(best)) ? item : best));
  };
  return { arity: [1, Infinity], call };
}

function fold(operator: string, start: Value): Builtin {
  const call = (list: Value): Value => {
    const [items, combine] = [sequence(list), BINARY[operator]];
    let total = start;
    for (let index = 0; index < items.length; index++) total = combine(total, items.at(index) as Value);
    return total;
  };
  return { arity: [1, 1], call };
}

function range(...args: Value[]): Value[] {
  const bounds = args.map((arg) => Number(whole(arg)));
  const [start, stop, step = 1] = bounds.length === 1 ? [0, ...bounds] : bounds;
  if (step === 0) throw new ExpressionError('The step of a range cannot be 0.');
  const length = Math.ceil((stop - start) / step);
  if (length > MAX_ITEMS) throw new ExpressionError(`A range holds at most ${MAX_ITEMS} items.`);
  const items: number[] = [];
  for (let index = 0; index < length; index++) items.push(start + index * step);
  return items;
}

const ofFloat = (call: (value: number) => number): Builtin => ({
  arity: [1, 1],
  isFloat: true,
  call: (value) => call(real(value)),
});
const ofOne = (call: (value: Value) => Value): Builtin => ({ arity: [1, 1], isFloat: false, call });
export const MATH = [
  'sqrt',
  'exp',
  'log',
  'log2',
  'log10',
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'tanh',
] as const;

export const FUNCTIONS = new Map<string, Builtin>([
  ...MATH.map((name): [string, Builtin] => [name, ofFloat(Math[name].bind(Math))]),
  ...Object.entries<Builtin>({
    float: ofFloat(Number),
    fabs: ofFloat(Math.abs),
    atan2: { arity: [2, 2], isFloat: true, call: (y, x) => Math.atan2(real(y), real(x)) },
    int: rounding(Math.trunc),
    floor: rounding(Math.floor),
    ceil: rounding(Math.ceil),
    round: rounding(roundToEven),
    abs: { arity: [1, 1], call: (value) => (numeric(value) < 0 ? BINARY['-'](0, value) : numeric(value)) },
    pow: { arity: [2, 2], call: BINARY['**'] },
    min: extreme((a, b) => a < b),
    max: extreme((a, b) => a > b),
    sum: fold('+', 0),
    prod: fold('*', 1),
    range: { arity: [1, 3], isFloat: false, call: range },
    list: { arity: [1, 1], call: itemsOf },
    reversed: { arity: [1, 1], call: (list) => itemsOf(list).toReversed() },
    enumerate: ofOne((list) => itemsOf(list).map((item, index) => [index, item])),
    len: ofOne((list) => sequence(list).length),
    all: ofOne((list) => itemsOf(list).every(isTrue)),
    any: ofOne((list) => itemsOf(list).some(isTrue)),
    bool: ofOne(isTrue),
    str: ofOne((value) => formatValue(bounded(value))),
  }),
]);

export const CONSTANTS = new Map<string, number>(Object.entries({ pi: Math.PI, inf: Infinity }));

/** Python's users write `math.sqrt` and `np.pi`. */
export function withoutModule(name: string): string {
  return name.replace(/^(math|np|numpy)\./, '');
}
