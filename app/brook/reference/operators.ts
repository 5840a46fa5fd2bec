import type { Real } from '../../arrays/elements.ts';
import type { Arithmetic, Comparison } from '../tree.ts';
import { isFloating, type Vector } from '../types.ts';
import { exactly, integerArithmetic, WRAPPERS } from './integers.ts';
import type { Machine } from './machine.ts';
import { Reals } from './reals.ts';

const realsOf = (machine: Machine, { scalar }: Vector): Reals => new Reals(machine, scalar as Real);

export function arithmetic(machine: Machine, operator: Arithmetic, type: Vector, a: number, b: number): number {
  if (!isFloating(type)) return integerArithmetic(machine, operator, type.scalar, a, b);
  const reals = realsOf(machine, type);
  if (operator === '*') return reals.product(a, b);
  return operator === '/' ? reals.quotient(a, b) : reals.sum(a, b, operator === '+' ? 1 : -1);
}

export function negation(machine: Machine, operator: '-' | '~', type: Vector, a: number): number {
  if (isFloating(type)) return realsOf(machine, type).gentle((x) => -x, 0, a);
  return integerArithmetic(machine, '-', type.scalar, machine.slot(operator === '-' ? 0 : -1), a);
}

export function comparison(machine: Machine, operator: Comparison, a: number, b: number): number {
  const [{ values, errors }, out] = [machine, machine.slot()];
  const [ifLess, ifEqual, ifGreater] = ['< <= !=', '<= >= ==', '> >= !='].map((some) =>
    some.split(' ').includes(operator),
  );
  machine.add(() => {
    const x = values[a],
      y = values[b],
      error = errors[a] + errors[b];
    const holds = x < y ? ifLess : x === y ? ifEqual : x > y ? ifGreater : operator === '!=';
    values[out] = (error === 0 || Math.abs(x - y) > error ? holds : machine.decide(holds)) ? 1 : 0;
  });
  return out;
}

export function conversion(machine: Machine, from: Vector, to: Vector, a: number): number {
  const { values, errors } = machine;
  const wrap = WRAPPERS[to.scalar];
  if (!wrap) return realsOf(machine, to).rounded(a);
  if (!isFloating(from)) return exactly(machine, () => wrap(values[a]));
  const whole = realsOf(machine, from).stepped(Math.trunc, a);
  // C does not say what becomes of a value that the integer cannot hold.
  return exactly(machine, () =>
    errors[whole] === 0 && wrap(values[whole]) === values[whole] ? wrap(values[whole]) : machine.giveUp(),
  );
}

/** A float index is floor(index + 0.25). */
export function wholeIndex(machine: Machine, type: Vector, a: number): number {
  if (!isFloating(type)) return a;
  const [{ values, errors }, reals] = [machine, realsOf(machine, type)];
  const whole = reals.stepped(Math.floor, reals.sum(a, machine.slot(0.25)));
  return exactly(machine, () =>
    errors[whole] === 0 && !Number.isNaN(values[whole]) ? values[whole] : machine.giveUp(),
  );
}
