import { roundToEven } from '../model/numbers.ts';
import type { ElementArray, ElementType } from './elements.ts';

export type Reader = (index: number) => number | bigint;
export type Writer = (index: number, value: number | bigint) => void;

export function isReal(type: ElementType): type is 'half' | 'float' | 'double' {
  return type === 'half' || type === 'float' || type === 'double';
}

function halfToNumber(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

/** Rounds to nearest, ties to even. */
function numberToHalf(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const [sign, size] = [value < 0 || Object.is(value, -0) ? 0x8000 : 0, Math.abs(value)];
  if (size >= 65520) return sign | 0x7c00;
  const exponent = Math.max(-14, Math.floor(Math.log2(size)));
  return sign | ((exponent + 14) * 1024 + roundToEven(size * 2 ** (10 - exponent)));
}

function wideView(
  type: 'long' | 'ulong',
  { buffer, byteOffset, length }: ElementArray,
): BigInt64Array | BigUint64Array {
  return type === 'long'
    ? new BigInt64Array(buffer, byteOffset, length)
    : new BigUint64Array(buffer, byteOffset, length);
}

/** The values in an array of any type. 64-bit integers come as `bigint`. */
export function readerOf(type: ElementType, data: ElementArray): Reader {
  if (type === 'half') return (index) => halfToNumber(data[index]);
  const values = type === 'long' || type === 'ulong' ? wideView(type, data) : data;
  return (index) => values[index];
}

/** Converts as C does: floats round, and integers drop their fraction and wrap. */
export function writerOf(type: ElementType, data: ElementArray): Writer {
  if (type === 'half') return (index, value) => void (data[index] = numberToHalf(Number(value)));
  if (isReal(type)) return (index, value) => void (data[index] = Number(value));
  if (type === 'long' || type === 'ulong') {
    const wide = wideView(type, data);
    return (index, value) => void (wide[index] = typeof value === 'bigint' ? value : BigInt(Math.trunc(value)));
  }
  return (index, value) => void (data[index] = typeof value === 'bigint' ? Number(BigInt.asIntN(32, value)) : value);
}
