import { UNIT_ROUNDOFF } from '../../arrays/elements.ts';
import { Mismatches } from '../../arrays/mismatch/mismatches.ts';
import { hash32 } from '../../arrays/random.ts';
import type { Checked, DeviceArrays } from '../../plan/workload.ts';
import type { ArithmeticTest } from './tests.ts';

export const STEPS = 1024;

/** Sets of starting values. They are few, so that the host can follow every rounding. */
export const ROWS = 31;

/** The recurrence of kernels/peak/arithmetic.cl in one type. */
interface Recurrence {
  scalar: 'half' | 'float' | 'double' | 'uint';
  total: 'float' | 'double' | 'uint';
  factor: number;
  addend: number;
  round: (value: number) => number;
  /** The relative error that the host's own steps may add. */
  drift: number;
}

/** For magnitudes of 1 or more. Adding and taking away a large number rounds to nearest, ties to even. */
function roundToHalf(value: number): number {
  const shift = (1 << (31 - Math.clz32(Math.abs(value)))) * 1.5 * 2 ** 42;
  return value + shift - shift;
}

/** Each step flips the sign and takes off 0.15 %, so values shrink from 64-128 to 14-28 and no two steps agree. */
const FACTOR = -0.998534871;
const ADDEND = 0.7310585786;

export const RECURRENCES: Record<ArithmeticTest, Recurrence> = {
  fp32: {
    scalar: 'float',
    total: 'float',
    factor: Math.fround(FACTOR),
    addend: Math.fround(ADDEND),
    round: Math.fround,
    drift: 0,
  },
  fp64: {
    scalar: 'double',
    total: 'double',
    factor: FACTOR,
    addend: ADDEND,
    round: (value) => value,
    drift: 4 * STEPS * UNIT_ROUNDOFF.double,
  },
  fp16: { scalar: 'half', total: 'float', factor: -2045 / 2048, addend: 1497 / 2048, round: roundToHalf, drift: 0 },
  // Odd times odd plus even is odd, so no chain can fall to zero.
  int32: { scalar: 'uint', total: 'uint', factor: 0, addend: 0x9e3779b6, round: (value) => value, drift: 0 },
};

export function startOf(test: ArithmeticTest, index: number): number {
  const bits = hash32(index, 7);
  return test === 'int32' ? (bits | 1) >>> 0 : RECURRENCES[test].round(96 + bits / 2 ** 26);
}

function integerSum(values: number[]): number {
  const x = Int32Array.from(values);
  const { addend } = RECURRENCES.int32;
  for (let step = 0; step < STEPS; step++) {
    for (let c = 0; c < x.length; c++) x[c] = Math.imul(x[c], x[c - (c % 3) + ((c + 1) % 3)]) + addend;
  }
  return x.reduce((sum, value) => sum + value) >>> 0;
}

function realSum(values: number[], { factor, addend, round }: Recurrence, isFused: boolean): number {
  const x = Float64Array.from(values);
  for (let step = 0; step < STEPS; step++) {
    for (let c = 0; c < x.length; c++) x[c] = round((isFused ? x[c] * factor : round(x[c] * factor)) + addend);
  }
  return x.reduce((sum, value) => sum + value);
}

export interface ChainsProblem {
  test: ArithmeticTest;
  width: number;
  chains: number;
  items: number;
}

/** Each row's sum, with the multiply-adds fused or rounded twice. */
function expectedSums({ test, width, chains }: ChainsProblem, isFused: boolean): number[] {
  return Array.from({ length: ROWS }, (_, row) => {
    // Lane by lane, since an integer chain reads its neighbour's same lane.
    const starts = Array.from({ length: width * chains }, (_, at) =>
      startOf(test, ((at % chains) * ROWS + row) * width + Math.floor(at / chains)),
    );
    return test === 'int32' ? integerSum(starts) : realSum(starts, RECURRENCES[test], isFused);
  });
}

/** The tolerance covers the last sum's roundings, and is under a hundredth of what two missing steps change. */
export function checkChains(arrays: DeviceArrays, problem: ChainsProblem): Checked {
  const { total, drift } = RECURRENCES[problem.test];
  const tolerance = total === 'uint' ? 0 : drift + problem.width * problem.chains * UNIT_ROUNDOFF[total];
  const fused = expectedSums(problem, true);
  let unfused: number[] | undefined;
  const isNear = (actual: number, expected: number): boolean => Math.abs(actual - expected) <= tolerance * expected;
  const mismatches = new Mismatches('sums', problem.items);
  arrays.scan('sums', (chunk, first) => {
    for (let i = 0; i < chunk.length; i++) {
      const row = (first + i) % ROWS;
      if (isNear(chunk[i], fused[row]) || isNear(chunk[i], (unfused ??= expectedSums(problem, false))[row])) continue;
      mismatches.add(first + i, fused[row], chunk[i]);
    }
  });
  mismatches.throwIfAny();
  return { metrics: {} };
}
