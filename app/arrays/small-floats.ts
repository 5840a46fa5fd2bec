// Floats of 16 and 8 bits, for which JavaScript has no arrays.
import { cached } from '../model/lists.ts';
import { roundToEven } from '../model/numbers.ts';
import type { ElementType, SmallReal } from './elements.ts';

/** The bits of each part. e4m3 spends its last exponent on numbers too: only all ones is NaN. */
const FORMATS = {
  half: { exponent: 5, fraction: 10, hasInfinity: true },
  bfloat16: { exponent: 8, fraction: 7, hasInfinity: true },
  fp8_e4m3: { exponent: 4, fraction: 3, hasInfinity: false },
  fp8_e5m2: { exponent: 5, fraction: 2, hasInfinity: true },
};

export function isSmallReal(type: ElementType): type is SmallReal {
  return type in FORMATS;
}

function layoutOf(type: SmallReal) {
  const { exponent, fraction, hasInfinity } = FORMATS[type];
  const [sign, steps] = [2 ** (exponent + fraction), 2 ** fraction];
  const [top, nan] = hasInfinity ? [sign - steps, sign - steps / 2] : [sign - 2, sign - 1];
  return { sign, steps, top, nan, hasInfinity, leastExponent: 2 - 2 ** (exponent - 1) };
}

const tables = new Map<SmallReal, Float32Array>();

/** The number that each pattern of bits stands for. */
export function valuesOf(type: SmallReal): Float32Array {
  return cached(tables, type, () => {
    const { sign, steps, top, hasInfinity, leastExponent } = layoutOf(type);
    const sizeOf = (bits: number): number => {
      if (bits > top) return NaN;
      if (bits === top && hasInfinity) return Infinity;
      const above = Math.max(0, Math.floor(bits / steps) - 1);
      return (bits / steps - above) * 2 ** (leastExponent + above);
    };
    return Float32Array.from({ length: 2 * sign }, (_, bits) => (bits < sign ? sizeOf(bits) : -sizeOf(bits - sign)));
  });
}

const double = new DataView(new ArrayBuffer(8));
/** 2 to the power of minus a double's exponent, by that exponent's bits. */
const SCALES = Float64Array.from({ length: 2048 }, (_, bits) => 2 ** (1023 - bits));

/** Rounds to nearest, ties to even. What is too large becomes infinity or, as CUDA converts to e4m3, the greatest. */
export function encoderOf(type: SmallReal): (value: number) => number {
  const { sign, steps, top, nan, leastExponent } = layoutOf(type);
  const least = 1023 + leastExponent;
  return (value) => {
    if (Number.isNaN(value)) return nan;
    double.setFloat64(0, value);
    const high = double.getInt32(0);
    const exponent = Math.max(least, (high >> 20) & 2047);
    const bits =
      exponent === 2047 ? top : (exponent - least) * steps + roundToEven(Math.abs(value) * SCALES[exponent] * steps);
    return (high < 0 ? sign : 0) | Math.min(bits, top);
  };
}
