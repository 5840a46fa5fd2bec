// The tolerance of an output, where the default would be wrong for captured data.
import { viewOf } from '../../arrays/elements.ts';
import { isReal, readerOf, type Reader } from '../../arrays/numbers.ts';
import { DEFAULT_RTOL, sampledSizes, typicalSize } from '../../arrays/sizes.ts';
import type { CapturedArray, Data } from './arrays.ts';

/** So many changed values tell their size well enough. */
const ENOUGH = 2 ** 16;

/** With the reason, for a comment. Null leaves the default. */
export function atolOf({ keys, format, before, after }: CapturedArray): { atol: number; why: string } | null {
  if (keys.normalized) return { atol: 1, why: 'Devices round to the nearest level in different ways.' };
  if (!format || !after || !isReal(format.type)) return null;
  const { type, shape } = format;
  const length = shape.reduce((total, extent) => total * extent);
  const valuesOf = (data: Data): Reader => {
    const bytes = data.read();
    const isAligned = bytes.byteOffset === 0;
    return readerOf(type, viewOf(type, isAligned ? bytes.buffer : new Uint8Array(bytes).buffer, length));
  };
  const [old, now] = [valuesOf(before), valuesOf(after)];
  const changed: number[] = [];
  // An odd step does not keep in time with rows or vectors.
  const step = Math.floor(length / (16 * ENOUGH)) * 2 + 1;
  for (let at = 0; at < length; at += step) if (!Object.is(old(at), now(at))) changed.push(Number(now(at)));
  // What the kernel did not write may be leftovers of any size, and the default follows the size of all values.
  const written = typicalSize(
    sampledSizes((at) => changed[at], changed.length),
    Infinity,
  );
  const all = typicalSize(sampledSizes(now, length), Infinity);
  if (!(written > 0 && all > 4 * written)) return null;
  return {
    atol: Number((DEFAULT_RTOL[type] * written).toPrecision(2)),
    why: 'For the values that the kernel wrote. The rest are larger.',
  };
}
