// Running error analysis. Each result carries what its operands' errors can do to it, plus the rounding that OpenCL
// allows the operation. A product always keeps its rounding as an error, so it may or may not be fused with a sum.
import { LEAST_NORMAL, type Real } from '../../arrays/elements.ts';
import type { Machine } from './machine.ts';

/** The reference itself rounds doubles, so their roundoff is doubled. */
const ROUNDOFF = { float: 2 ** -24, double: 2 ** -52 };
const LARGEST = { float: 3.4028234663852886e38, double: Number.MAX_VALUE };
const LARGEST_WHOLE = { float: 2 ** 24, double: 2 ** 53 - 1 };

const { abs, fround } = Math;
const isPowerOfTwo = (value: number): boolean => 2 ** Math.round(Math.log2(abs(value))) === abs(value);

/** Each method adds a step and gives the slot of its result. */
export class Reals {
  readonly machine: Machine;
  readonly type: Real;
  /** Stores a result. Its bound is `error`, from the operands, plus `roundings` half units in the last place. */
  readonly settle: (out: number, value: number, error: number, roundings: number) => void;

  constructor(machine: Machine, type: Real) {
    const { values, errors } = machine;
    const [roundoff, largest, smallest] = [ROUNDOFF[type], LARGEST[type], LEAST_NORMAL[type]];
    this.machine = machine;
    this.type = type;
    this.settle = (out, value, error, roundings) => {
      const size = abs(value);
      const bound = roundings > 0 ? error + (size + error) * roundoff * roundings + smallest : error;
      if (size + bound <= largest) {
        values[out] = value;
        errors[out] = bound;
      } else {
        const isSure = Number.isFinite(value) ? size - bound > largest * (1 + roundoff) : error < Infinity;
        values[out] = isSure ? value * Infinity : value;
        errors[out] = isSure ? 0 : Infinity;
      }
    };
  }

  /** `sign` is -1 for a difference. */
  sum(a: number, b: number, sign = 1): number {
    const { machine, settle, type } = this;
    const [{ values, errors, mayReorder }, out] = [machine, machine.slot()];
    const [isFloat, roundoff, whole] = [type === 'float', ROUNDOFF[type], LARGEST_WHOLE[type]];
    machine.add(() => {
      const x = values[a],
        y = sign * values[b],
        error = errors[a] + errors[b];
      if (!mayReorder) settle(out, error === 0 && isFloat ? fround(x + y) : x + y, error, error === 0 ? 0 : 1);
      else if (
        !Number.isFinite(x + y) ||
        (x * y >= 0 && abs(x + y) + error <= whole && error === 0 && Number.isInteger(x) && Number.isInteger(y))
      )
        settle(out, x + y, error, 0);
      // In another order the terms may not cancel, and a device may add 16 in sequence where this adds pairs.
      else settle(out, x + y, error + 2 * roundoff * (abs(x) + abs(y)), 0);
    });
    return out;
  }

  product(a: number, b: number): number {
    const { machine, settle, type } = this;
    const [{ values, errors, mayReorder }, out, isFloat] = [machine, machine.slot(), type === 'float'];
    machine.add(() => {
      const x = values[a],
        y = values[b],
        dx = errors[a],
        dy = errors[b],
        value = x * y;
      if (dx + dy > 0) return settle(out, value, abs(x) * dy + abs(y) * dx + dx * dy, 1);
      const fits = isFloat ? fround(value) === value : fround(x) === x && fround(y) === y;
      settle(
        out,
        value,
        0,
        x === 0 || y === 0 || (fits && (!mayReorder || (Number.isInteger(x) && Number.isInteger(y)))) ? 0 : 1,
      );
    });
    return out;
  }

  quotient(a: number, b: number): number {
    const { machine, settle } = this;
    const [{ values, errors }, out, isFloat] = [machine, machine.slot(), this.type === 'float'];
    machine.add(() => {
      const y = values[b],
        dx = errors[a],
        dy = errors[b],
        value = values[a] / y;
      if (dx + dy > 0) return settle(out, value, abs(y) > dy ? (dx + abs(value) * dy) / (abs(y) - dy) : Infinity, 5);
      const isExact = isFloat ? values[a] === 0 || (fround(value) === value && isPowerOfTwo(y)) : !machine.mayReorder;
      settle(out, value, 0, isExact ? 0 : 5);
    });
    return out;
  }

  /** For a function that has no turning point within the errors of its operands, and is good to so many `ulps`. */
  monotonic(compute: (x: number, y: number) => number, ulps: number, a: number, b = a): number {
    const { machine, settle } = this;
    const [{ values, errors }, out] = [machine, machine.slot()];
    machine.add(() => {
      const x = values[a],
        y = values[b],
        dx = errors[a],
        dy = errors[b],
        value = compute(x, y);
      let error = 0;
      if (dx + dy > 0) error = Math.max(abs(compute(x - dx, y - dy) - value), abs(compute(x + dx, y + dy) - value));
      if (a !== b && dx > 0 && dy > 0)
        error = Math.max(error, abs(compute(x - dx, y + dy) - value), abs(compute(x + dx, y - dy) - value));
      settle(out, value, error, 2 * ulps);
    });
    return out;
  }

  /** For a function that never changes faster than its operand. */
  gentle(compute: (x: number) => number, ulps: number, a: number): number {
    const { machine, settle } = this;
    const [{ values, errors }, out] = [machine, machine.slot()];
    machine.add(() => settle(out, compute(values[a]), errors[a], 2 * ulps));
    return out;
  }

  /** For a function that rises in whole steps, such as floor. */
  stepped(compute: (x: number) => number, a: number): number {
    const { machine, settle } = this;
    const [{ values, errors }, out] = [machine, machine.slot()];
    machine.add(() => {
      const x = values[a],
        dx = errors[a];
      if (dx === 0) return settle(out, compute(x), 0, 0);
      const low = compute(x - dx),
        high = compute(x + dx);
      if (high - low === 1) settle(out, machine.decide(compute(x) === low) ? low : high, 0, 0);
      else settle(out, compute(x), high - low, 0);
    });
    return out;
  }

  /** From a wider type, or an integer. */
  rounded(a: number): number {
    const { machine, settle } = this;
    const [{ values, errors }, out] = [machine, machine.slot()];
    if (this.type === 'double') return machine.held([a])[0];
    machine.add(() => (errors[a] === 0 ? settle(out, fround(values[a]), 0, 0) : settle(out, values[a], errors[a], 1)));
    return out;
  }

  /** The greater of two, or with `sign` -1 the lesser. If one is NaN, it gives the other. */
  greater(a: number, b: number, sign = 1): number {
    const { machine } = this;
    const [{ values, errors }, out] = [machine, machine.slot()];
    machine.add(() => {
      const chosen = sign * values[a] >= sign * values[b] || Number.isNaN(values[b]) ? a : b;
      values[out] = values[chosen];
      errors[out] =
        abs(values[a] - values[b]) > errors[a] + errors[b] ? errors[chosen] : Math.max(errors[a], errors[b]);
    });
    return out;
  }
}
