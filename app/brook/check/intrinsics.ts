import type { Place } from '../../model/experiments/experiment.ts';
import { BrookError } from '../error.ts';
import type { Expression } from '../tree.ts';
import { INT, nameOf, vector } from '../types.ts';
import { commonType, convert, literal } from './conversions.ts';
import { binary } from './operators.ts';

/** Those of Brook+, and those of Cg that BrookGPU sources use, by their number of arguments. */
// prettier-ignore
export const ARITIES = {
  abs: 1, acos: 1, asin: 1, atan: 1, ceil: 1, cos: 1, exp: 1, exp2: 1, floor: 1, frac: 1, isfinite: 1, isinf: 1,
  isnan: 1, length: 1, log: 1, log2: 1, log10: 1, normalize: 1, round: 1, rsqrt: 1, sign: 1, sin: 1, sqrt: 1, tan: 1,
  tanh: 1, atan2: 2, cross: 2, dot: 2, fmod: 2, max: 2, min: 2, pow: 2, clamp: 3, lerp: 3,
};
export type Intrinsic = keyof typeof ARITIES;

const KEEP_INTEGERS: Intrinsic[] = ['abs', 'sign', 'min', 'max', 'clamp'];

export const isIntrinsic = (name: string): name is Intrinsic => Object.hasOwn(ARITIES, name);

export function intrinsic(name: Intrinsic, given: Expression[], place: Place): Expression {
  const operand = commonType(given, place, KEEP_INTEGERS.includes(name) ? 'int' : 'float');
  if (name === 'cross' && operand.width !== 3)
    throw new BrookError(place, `cross takes vectors of three, not ${nameOf(operand)}.`);
  let type = operand;
  if (name === 'dot' || name === 'length') type = vector(operand.scalar);
  if (name.startsWith('is')) type = vector('int', operand.width);
  return { kind: 'intrinsic', name, args: given.map((arg) => convert(arg, operand)), type, place };
}

interface Derived {
  arity: number;
  build(args: Expression[], place: Place): Expression;
}

/** More of Cg's, in terms of the others. */
export const DERIVED = new Map(
  Object.entries<Derived>({
    distance: { arity: 2, build: ([a, b], place) => intrinsic('length', [binary('-', a, b, place)], place) },
    saturate: {
      arity: 1,
      build: ([x], place) => intrinsic('clamp', [x, literal(0, INT, place), literal(1, INT, place)], place),
    },
    step: {
      arity: 2,
      build: ([edge, x], place) => convert(binary('<=', edge, x, place), commonType([edge, x], place, 'float')),
    },
  }),
);
