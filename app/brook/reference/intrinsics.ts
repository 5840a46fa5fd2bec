import type { Real } from '../../arrays/elements.ts';
import type { Intrinsic } from '../tree.ts';
import { isFloating, type Vector } from '../types.ts';
import { exactly, WRAPPERS } from './integers.ts';
import type { Machine, Slots } from './machine.ts';
import { Reals } from './reals.ts';

const { abs } = Math;
const roundAway = (x: number): number => Math.sign(x) * Math.round(abs(x));

/** With the units in the last place that the OpenCL 1.2 specification allows each. */
const MONOTONIC = {
  acos: [Math.acos, 4],
  asin: [Math.asin, 4],
  atan: [Math.atan, 5],
  exp: [Math.exp, 3],
  exp2: [(x: number) => 2 ** x, 3],
  log: [Math.log, 3],
  log2: [Math.log2, 3],
  log10: [Math.log10, 3],
  rsqrt: [(x: number) => 1 / Math.sqrt(x), 2],
  sqrt: [Math.sqrt, 3],
  tanh: [Math.tanh, 5],
} as const;

const EXACT: Partial<Record<Intrinsic, (a: number, b: number, c: number) => number | boolean>> = {
  abs,
  sign: Math.sign,
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
  clamp: (a, b, c) => Math.min(Math.max(a, b), c),
  isnan: Number.isNaN,
  isfinite: Number.isFinite,
  isinf: (a) => abs(a) === Infinity,
};

/** Nothing is known of `out` where there may be a pole or a jump within the operands' errors. */
function unless(machine: Machine, isBroken: () => boolean, out: number): number {
  machine.add(() => {
    if (isBroken()) machine.errors[out] = Infinity;
  });
  return out;
}

function remainder({ machine, settle }: Reals, a: number, b: number): number {
  const [{ values, errors }, out] = [machine, machine.slot()];
  machine.add(() => {
    const [x, y] = [abs(values[a]), abs(values[b])];
    const error = errors[a] + errors[b] === 0 ? 0 : errors[a] + Math.ceil(x / y) * errors[b];
    if (!(4 * error < y) && error !== 0) return settle(out, NaN, Infinity, 0);
    let rest = x % y;
    // It may fall on either side of a multiple.
    if (error > 0 && ((rest <= error && x > y / 2) || y - rest <= error) && !machine.decide(true))
      rest += rest <= error ? y : -y;
    settle(out, values[a] < 0 ? -rest : rest, error, 0);
  });
  return out;
}

function lane(reals: Reals, name: Intrinsic, [a, b, c]: Slots): number {
  const { machine } = reals;
  const { values, errors } = machine;
  const mayBeZero = (slot: number): boolean => errors[slot] > 0 && abs(values[slot]) <= errors[slot];
  switch (name) {
    case 'abs':
      return reals.gentle(abs, 0, a);
    case 'sin':
    case 'cos':
      return reals.gentle((x) => Math[name](x), 4, a);
    case 'tan':
      return reals.quotient(lane(reals, 'sin', [a]), lane(reals, 'cos', [a]));
    case 'floor':
    case 'ceil':
    case 'round':
      return reals.stepped(name === 'round' ? roundAway : (x) => Math[name](x), a);
    case 'sign':
      return reals.stepped((x) => Math.sign(x) || 0, a);
    case 'frac':
      return reals.sum(a, reals.stepped(Math.floor, a), -1);
    case 'fmod':
      return remainder(reals, a, b);
    case 'pow': {
      const power = reals.monotonic(
        (x, y) => (x === 1 || (x === -1 && abs(y) === Infinity) ? 1 : x ** y),
        16,
        a,
        machine.held([b])[0],
      );
      return unless(machine, () => mayBeZero(a) && values[b] - errors[b] <= 0, power);
    }
    case 'atan2': {
      const angle = reals.monotonic(Math.atan2, 6, a, machine.held([b])[0]);
      // The interpreter does not track the sign of zero, on which the angle depends here.
      return unless(machine, () => abs(values[a]) <= errors[a] && values[b] - errors[b] <= 0, angle);
    }
    case 'min':
    case 'max':
      return reals.greater(a, b, name === 'max' ? 1 : -1);
    case 'clamp':
      return reals.greater(reals.greater(a, b), c, -1);
    case 'lerp':
      return reals.sum(reals.product(reals.sum(machine.slot(1), c, -1), a), reals.product(c, b));
    default: {
      const [compute, ulps] = MONOTONIC[name as keyof typeof MONOTONIC];
      return reals.monotonic(compute, ulps, a);
    }
  }
}

/** A device may add the terms in any order. */
function dot(reals: Reals, a: Slots, b: Slots): number {
  const { machine, settle } = reals;
  const [{ values, errors }, out] = [machine, machine.slot()];
  const terms = a.map((slot, at) => reals.product(slot, b[at]));
  machine.add(() => {
    let sum = 0,
      size = 0,
      error = 0,
      isWhole = true;
    for (const term of terms) {
      sum += values[term];
      size += abs(values[term]);
      error += errors[term];
      isWhole &&= Number.isInteger(values[term]);
    }
    settle(out, size, error, isWhole && error === 0 && size < 2 ** 24 ? 0 : terms.length);
    settle(out, sum, Number.isFinite(values[out]) ? errors[out] : Infinity, 0);
  });
  return out;
}

const PACKED = new Float32Array(1);
const PACKED_BYTES = new Uint8Array(PACKED.buffer);

/** A float whose bytes are four numbers from 0 to 1, x lowest. */
function packed(reals: Reals, a: Slots): number {
  const { machine } = reals;
  const { values, errors } = machine;
  const bytes = a.map((slot) => {
    const clamped = lane(reals, 'clamp', [slot, machine.slot(0), machine.slot(1)]);
    return reals.stepped(Math.floor, reals.sum(reals.product(clamped, machine.slot(255)), machine.slot(0.5)));
  });
  return exactly(machine, () => {
    bytes.forEach((slot, at) => (PACKED_BYTES[at] = errors[slot] === 0 ? values[slot] : machine.giveUp()));
    return PACKED[0];
  });
}

/** The interpreter does not keep the bits of a NaN. */
function unpacked(reals: Reals, a: number): Slots {
  const { machine } = reals;
  const { values, errors } = machine;
  return [0, 1, 2, 3].map((at) => {
    const byte = exactly(machine, () => {
      PACKED[0] = errors[a] === 0 && !Number.isNaN(values[a]) ? values[a] : machine.giveUp();
      return PACKED_BYTES[at];
    });
    return reals.quotient(byte, machine.slot(255));
  });
}

export function compileIntrinsic(machine: Machine, name: Intrinsic, operand: Vector, args: Slots[]): Slots {
  const { values, errors } = machine;
  const [a, b] = args;
  const exact = (!isFloating(operand) || name.startsWith('is')) && EXACT[name];
  const lanes = a.map((_, at) => args.map((arg) => arg[at]));
  if (exact) {
    const wrap = WRAPPERS[operand.scalar] ?? Number;
    return lanes.map(([x, y = x, z = x]) =>
      exactly(machine, () =>
        errors[x] === Infinity ? machine.giveUp() : wrap(Number(exact(values[x], values[y], values[z]))),
      ),
    );
  }
  const reals = new Reals(machine, operand.scalar as Real);
  if (name === 'pack_4ubyte') return [packed(reals, a)];
  if (name === 'unpack_4ubyte') return unpacked(reals, a[0]);
  if (name === 'dot') return [dot(reals, a, b)];
  if (name === 'length') return [lane(reals, 'sqrt', [dot(reals, a, a)])];
  if (name === 'normalize') {
    const scale = lane(reals, 'rsqrt', [dot(reals, a, a)]);
    return a.map((slot) => reals.product(slot, scale));
  }
  if (name !== 'cross') return lanes.map((slots) => lane(reals, name, slots));
  return [1, 2, 0].map((i) => reals.sum(reals.product(a[i], b[(i + 1) % 3]), reals.product(a[(i + 1) % 3], b[i]), -1));
}
