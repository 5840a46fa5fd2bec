// Integers are exact: where a float's rounding could change one, the interpreter follows both outcomes.
import type { Arithmetic } from '../tree.ts';
import type { Scalar } from '../types.ts';
import type { Machine } from './machine.ts';

export const WRAPPERS: Partial<Record<Scalar, (value: number) => number>> = {
  char: (value) => (value << 24) >> 24,
  uchar: (value) => value & 0xff,
  short: (value) => (value << 16) >> 16,
  ushort: (value) => value & 0xffff,
  int: (value) => value | 0,
  uint: (value) => value >>> 0,
};

export function exactly(machine: Machine, compute: () => number): number {
  const [{ values }, out] = [machine, machine.slot()];
  machine.add(() => {
    values[out] = compute();
  });
  return out;
}

export function integerArithmetic(
  machine: Machine,
  operator: Arithmetic,
  scalar: Scalar,
  a: number,
  b: number,
): number {
  const { values } = machine;
  const quotient = (): number => {
    const exact = Math.trunc(values[a] / values[b]);
    return values[b] === 0 || (scalar === 'int' && exact === 2 ** 31) ? machine.giveUp() : exact;
  };
  const signed: Record<Arithmetic, () => number> = {
    '+': () => (values[a] + values[b]) | 0,
    '-': () => (values[a] - values[b]) | 0,
    '*': () => Math.imul(values[a], values[b]),
    '/': () => quotient() | 0,
    '%': () => (values[a] - quotient() * values[b]) | 0,
    '&': () => values[a] & values[b],
    '|': () => values[a] | values[b],
    '^': () => values[a] ^ values[b],
    '<<': () => values[a] << values[b],
    '>>': () => (scalar === 'int' ? values[a] >> values[b] : values[a] >>> values[b]),
  };
  const compute = signed[operator];
  return exactly(machine, scalar === 'int' ? compute : () => compute() >>> 0);
}
