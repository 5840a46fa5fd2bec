// The arguments that every function is given: each pair of edge values, further single ones, and then random numbers.
import { ELEMENT_ARRAYS, elementBytes, LEAST_NORMAL, UNIT_ROUNDOFF, type Real } from '../../../app/arrays/elements.ts';
import { hash32, uniformAt } from '../../../app/arrays/random.ts';

export const INTEGERS = ['char', 'uchar', 'short', 'ushort', 'int', 'uint', 'long', 'ulong'] as const;
export const REALS = ['float', 'double'] as const;
export const TYPES = [...INTEGERS, ...REALS];
export type Type = (typeof TYPES)[number];

export const isReal = (type: string): type is Real => type === 'float' || type === 'double';

/** So many edge values are paired. Every vector's width divides it. */
const EDGES = 48;
/** Of one argument. */
export const LANES = 80 * EDGES;
const ARGUMENTS = 3;

export const LARGEST = { float: 2 ** 128 - 2 ** 104, double: Number.MAX_VALUE };

const signed = (values: number[]): number[] => values.flatMap((value) => [value, -value]);

function realEdges(type: Real): { paired: number[]; single: number[] } {
  const [unit, tiny, huge] = [UNIT_ROUNDOFF[type], LEAST_NORMAL[type], LARGEST[type]];
  const small = [0, 2 * unit * tiny, tiny * (1 - 2 * unit), tiny, Math.sqrt(tiny) / 3, unit];
  const usual = [0.3, 0.5, 1 - unit, 1, 1 + 2 * unit, 1.5, 2, 2.5, 3, Math.PI, 100.5];
  const large = [1 / unit - 1, 1 / unit, 3 * Math.sqrt(huge), huge / 2, huge, Infinity];
  const limits = [7, 8, 15, 16, 24, 31, 32, 53, 63, 64].flatMap((bits) => [
    ...[-1.5, -1, -0.5, 0, 0.5, 1].map((step) => 2 ** bits + step),
    ...[1 - unit, 1 + 2 * unit].map((factor) => 2 ** bits * factor),
  ]);
  const ofHalf = [65504, 65519, 65520, 2 ** -14, 2 ** -24, 2 ** -25, 3 * 2 ** -25, 1 + 2 ** -11, 1 + 3 * 2 ** -11];
  const ofFloat = [LARGEST.float * (1 + 2 ** -26), 2 ** 128 - 2 ** 103, 2 ** -150, 1 + 2 ** -24, 1 + 3 * 2 ** -24];
  const ofFunctions = [
    0.25,
    0.5 - unit / 2,
    0.75,
    Math.PI / 2,
    10,
    35,
    88.7,
    89.4,
    103,
    127.9,
    149,
    171,
    709.7,
    710.4,
    745,
  ];
  return {
    paired: [...signed([...small, ...usual, ...large]), NaN, 7],
    single: signed([...limits, ...ofHalf, ...ofFloat, ...ofFunctions]),
  };
}

/** Every second dozen is of one magnitude, anywhere in the type's range, so that the lanes of a length all count. */
function randomReal(type: Real, lane: number, seed: number): number {
  const dozen = Math.floor(lane / 12);
  const [least, most] = [Math.log2(LEAST_NORMAL[type]) + Math.log2(UNIT_ROUNDOFF[type]), Math.log2(LARGEST[type]) - 1];
  const exponent = dozen % 2 ? least + (most - least) * ((dozen * Math.SQRT2) % 1) : 10 * uniformAt(lane, seed) - 4;
  return (2 * uniformAt(lane, seed + 10) - 1 + uniformAt(lane, seed + 20) / 2 ** 32) * 2 ** exponent;
}

function integerEdges(bits: number): { paired: bigint[]; single: bigint[] } {
  const around = (power: number): bigint[] => [-1n, 0n, 1n].map((step) => 2n ** BigInt(power) + step);
  const both = (values: bigint[]): bigint[] => values.flatMap((value) => [value, -value]);
  const counts = [0, 1, 2, 3, 4, 5, 7, 8, 31, 32, 33, 64].map(BigInt);
  return {
    paired: both([...counts, ...[bits - 1, bits - 2, bits / 2, 24].flatMap(around)]),
    single: both(Array.from({ length: bits }, (_, power) => around(power)).flat()),
  };
}

function randomInteger(bits: number, lane: number, seed: number): bigint {
  const [high, low, shift] = [0, 10, 20].map((salt) => BigInt(hash32(lane, seed + salt) >>> 0));
  return BigInt.asIntN(bits, (high << 32n) | low) >> (lane % 2 ? shift % BigInt(bits) : 0n);
}

function lanesFrom<T>(
  { paired, single }: { paired: T[]; single: T[] },
  random: (lane: number, seed: number) => T,
): T[] {
  return Array.from({ length: ARGUMENTS * LANES }, (_, at) => {
    const [argument, lane] = [Math.floor(at / LANES), at % LANES];
    if (lane < EDGES * EDGES) return paired[[lane, Math.floor(lane / EDGES), hash32(lane, 0) >>> 0][argument] % EDGES];
    return (argument === 0 ? single.at(lane - EDGES * EDGES) : undefined) ?? random(lane, argument + 1);
  });
}

export const ARRAYS = { ...ELEMENT_ARRAYS, long: BigInt64Array, ulong: BigUint64Array };

function tableOf(type: Type): ArrayLike<number | bigint> & ArrayBufferView {
  if (isReal(type)) return ARRAYS[type].from(lanesFrom(realEdges(type), (...place) => randomReal(type, ...place)));
  const bits = 8 * elementBytes(type);
  const lanes = lanesFrom(integerEdges(bits), (...place) => randomInteger(bits, ...place));
  if (type === 'long' || type === 'ulong') return ARRAYS[type].from(lanes);
  return ARRAYS[type].from(lanes.map((lane) => Number(BigInt.asIntN(bits, lane))));
}

/** For each type, the lanes of the first argument, then of the second and the third. */
export function makeInputs(): Record<Type, ReturnType<typeof tableOf>> {
  return Object.fromEntries(TYPES.map((type) => [type, tableOf(type)])) as ReturnType<typeof makeInputs>;
}
export type Inputs = ReturnType<typeof makeInputs>;
