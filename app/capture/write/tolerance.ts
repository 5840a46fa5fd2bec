// The tolerance of an output, where the default would be wrong for captured data.
import { product, viewOf } from '../../arrays/elements.ts';
import type { ArrayFormat } from '../../arrays/files/npy.ts';
import { isReal, readerOf, type Reader } from '../../arrays/numbers.ts';
import { DEFAULT_RTOL, sampledSizes, typicalSize } from '../../arrays/sizes.ts';
import type { ArgumentSpec } from '../../model/experiments/experiment.ts';
import type { CapturedArray, Data } from './arrays.ts';

/** About so many values are looked at, to find those that changed. */
const SCANNED = 2 ** 19;
/** A float's last bit can move an integer made of it by 1, and a sum of such integers by this share. */
const ROUNDED_RTOL = 1e-3;

function valuesOf(data: Data, { type, shape }: ArrayFormat): Reader {
  const bytes = data.read();
  return readerOf(
    type,
    viewOf(type, bytes.byteOffset === 0 ? bytes.buffer : new Uint8Array(bytes).buffer, product(shape)),
  );
}

/** The size of the values that the launch changed, and of all. The others may be leftovers of any size. */
function typicalSizes(before: Data, after: Data, format: ArrayFormat): { written: number; all: number } {
  const [old, now, length] = [valuesOf(before, format), valuesOf(after, format), product(format.shape)];
  const changed: number[] = [];
  // An odd step does not keep in time with rows or vectors.
  const step = Math.floor(length / SCANNED / 2) * 2 + 1;
  for (let at = 0; at < length; at += step) if (!Object.is(old(at), now(at))) changed.push(Number(now(at)));
  const typical = (read: Reader, count: number): number => typicalSize(sampledSizes(read, count), Infinity);
  return { written: typical((at) => changed[at], changed.length), all: typical(now, length) };
}

/** Keys for `expect`, with their reason. `roundsOn` is the program's device, if the kernel makes integers of floats. */
export function toleranceOf(
  { keys, format, before, after = before }: CapturedArray,
  roundsOn: string | null,
): { keys: Record<string, ArgumentSpec>; why: string } | null {
  if (keys.normalized) return { keys: { atol: 1 }, why: 'Devices round to the nearest level in different ways.' };
  if (!format || format.struct || !(isReal(format.type) || (roundsOn && keys.type))) return null;
  const { written, all } = typicalSizes(before, after, format);
  if (!isReal(format.type)) {
    const elsewhere = {
      than: roundsOn ?? '',
      rtol: ROUNDED_RTOL,
      atol: Math.max(1, Math.round(ROUNDED_RTOL * written)),
    };
    return {
      keys: { elsewhere },
      why: "Exact on the program's device. The kernel turns floats into integers, and another may round them otherwise.",
    };
  }
  if (!(written > 0 && all > 4 * written)) return null;
  const atol = Number((DEFAULT_RTOL[format.type] * written).toPrecision(2));
  return { keys: { atol }, why: 'For the values that the kernel wrote. The rest are larger.' };
}
