import type { Place } from '../../model/experiments/experiment.ts';
import { BrookError } from '../error.ts';
import { ARITIES, type Expression, type Intrinsic } from '../tree.ts';
import { INT, nameOf, vector } from '../types.ts';
import { commonType, convert, literal } from './conversions.ts';
import { binary } from './operators.ts';

const KEEP_INTEGERS: Intrinsic[] = ['abs', 'sign', 'min', 'max', 'clamp'];

export const isIntrinsic = (name: string): name is Intrinsic => Object.hasOwn(ARITIES, name);

export function intrinsic(name: Intrinsic, given: Expression[], place: Place): Expression {
  if (name === 'pack_4ubyte' || name === 'unpack_4ubyte') {
    const [from, to] = name === 'pack_4ubyte' ? [4, 1] : [1, 4];
    return {
      kind: 'intrinsic',
      name,
      args: [convert(given[0], vector('float', from))],
      type: vector('float', to),
      place,
    };
  }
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

/** Further intrinsics of Cg, built from the others. */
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
