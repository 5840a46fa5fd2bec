import { lanesOf, product, type ElementType } from '../../arrays/elements.ts';
import { Mismatches } from '../../arrays/mismatch/mismatches.ts';
import { isReal, readerOf, type Reader } from '../../arrays/numbers.ts';
import { areAlikeWhereWritten, POISON, poisonOf } from '../../arrays/poison.ts';
import { DEFAULT_RTOL, ROUNDED_ZERO, sampledSizes, typicalSize } from '../../arrays/tolerance.ts';
import { WrongResult } from '../../model/errors.ts';
import { formatCount } from '../../model/format.ts';
import type { DeviceArrays, HostArray } from '../../plan/workload.ts';
import type { TypedArray } from '../bind/arrays.ts';

export interface Expected {
  read: Reader;
  /** Such as "blurred.npy". */
  origin: string;
  advice?: string;
  rtol?: number;
  atol?: number;
  /** Where the values are another kernel's output. */
  output?: HostArray;
  /** Where they are an expression's: how far one moves for each relative change of the inputs. */
  sensitivity?: (index: number) => number;
}

export interface Circumstances {
  /** What an output without a fill held before the launch, in every byte. */
  blank: number;
  /** The typical size of the floating-point inputs. */
  inputSize: number;
  /** With Weir's signed inputs: the length of the longest. They cancel more than the user's tolerance allows for. */
  signedLength?: number;
}

const defaultRtol = (type: ElementType): number => (isReal(type) ? DEFAULT_RTOL[type] : 0);

/** Below this, a struct's word is taken for an integer, which must match exactly. */
const LEAST_LIKELY_FLOAT = 1e-20;

/** A device may flush smaller values to zero. */
const LEAST_NORMAL = { half: 2 ** -14, float: 2 ** -126, double: 2 ** -1022 };

/** The terms of a sum that cancels are granted this part of `rtol`: about a hundred roundings of a float. */
const CANCELLATION = 1 / 16;
/** Asking costs several evaluations, and a kernel with so many mismatches is wrong whatever the answer. */
const MAX_SENSITIVITIES = 100;

/** Shares of an output from which a warning is due: of values that zero would pass for, and that are far off. */
const SHARE_BELOW = 0.2;
const SHARE_FAR_OFF = 0.001;

interface Agreement {
  /** The largest relative one. */
  error: number;
  /** Values that neither kernel wrote. */
  unwritten: number;
  total: number;
  warnings: string[];
}

function toleranceOf(
  { type, shape, isOpaque }: TypedArray,
  expected: Expected,
  { inputSize, signedLength }: Circumstances,
): { rtol: number; atol: number; typical: number; shareBelow: number } {
  const length = product(shape);
  const rtol = expected.rtol ?? Math.max(defaultRtol(type), defaultRtol(expected.output?.type ?? type));
  const sizes = rtol > 0 || expected.atol ? sampledSizes(expected.read, length) : [];
  const typical = typicalSize(sizes, inputSize);
  let atol = expected.atol ?? (isOpaque ? 0 : rtol * typical);
  if (signedLength && !isOpaque) {
    // A sum of n signed terms is about √n of them, and an output that is one such sum may be far less by chance.
    const summed = signedLength > 16 * length ? inputSize * Math.sqrt(signedLength / length) : 0;
    atol = Math.max(atol, Math.max(rtol, defaultRtol(type)) * Math.max(typical, summed));
  }
  const counted = sizes.filter((size) => size > (isReal(type) ? LEAST_NORMAL[type] : 0));
  const shareBelow = counted.filter((size) => size <= atol + rtol * size).length / (counted.length || 1);
  return { rtol, atol, typical, shareBelow };
}

/** Throws `WrongResult`. */
export function compareArray(
  device: DeviceArrays,
  name: string,
  array: TypedArray,
  expected: Expected,
  circumstances: Circumstances,
): Agreement {
  const { type, vector, shape, isOpaque } = array;
  const { read, output } = expected;
  const { blank, signedLength } = circumstances;
  const { rtol, atol, typical, shareBelow } = toleranceOf(array, expected, circumstances);
  const isExact = !isReal(type) && rtol === 0 && atol === 0;
  const isDefault = expected.atol === undefined && expected.rtol === undefined;
  const sensitivity = isDefault && isReal(type) ? expected.sensitivity : undefined;
  const least = isReal(type) ? Math.max(LEAST_NORMAL[type], ROUNDED_ZERO * typical) : 0;
  const total = vector.width === 3 ? (product(shape) / 4) * 3 : product(shape);
  // Where everything cancels to 0, only the inputs tell how large the terms were.
  const termsRounding = isDefault && !isOpaque ? rtol * circumstances.inputSize : 0;
  const atZero = typical === 0 ? termsRounding : 0;
  const poison = isReal(type) || array.fill || blank !== POISON ? undefined : poisonOf(type);
  const mismatches = new Mismatches(name, total, { shape, lanes: lanesOf(vector), expected: read, poison });
  let [error, unwritten, farOff, missing, wrong, worst] = [0, 0, 0, 0, 0, 0];
  device.scan(name, (chunk, first) => {
    const actualAt = readerOf(type, chunk);
    for (let at = 0; at < chunk.length; at++) {
      const index = first + at;
      if (vector.width === 3 && index % 4 === 3) continue;
      if (output?.unwritten?.[index] && areAlikeWhereWritten(output.data, index, chunk, at, blank)) {
        unwritten++;
        continue;
      }
      const actual = actualAt(at);
      const wanted = read(index);
      if (actual >= wanted && actual <= wanted) continue;
      const size = Math.abs(Number(wanted));
      const difference = Math.abs(Number(actual) - Number(wanted));
      const hasTolerance = !isExact && !(isOpaque && size < LEAST_LIKELY_FLOAT) && size < Infinity;
      const isClose =
        hasTolerance &&
        (difference <= atol + (size === 0 ? atZero : rtol * size) ||
          (wrong < MAX_SENSITIVITIES && sensitivity && difference <= CANCELLATION * rtol * sensitivity(index)));
      if (isClose) {
        error = Math.max(error, difference / (Math.max(size, typical) || 1));
        if (size > least && difference > size / 2) farOff++;
      } else if (type === 'float' && actual === Math.fround(Number(wanted))) continue;
      // A struct's integers look like NaN when they are small and negative.
      else if (isOpaque && output) {
        if (!areAlikeWhereWritten(output.data, index, chunk, at, POISON)) mismatches.add(index, wanted, actual);
      } else if (Number.isNaN(wanted) && Number.isNaN(actual) && !output?.unwritten?.[index]) missing++;
      // Inputs for which there is no finite answer are not the kernel's to handle.
      else if (signedLength && !(size < Infinity)) continue;
      else {
        wrong++;
        worst = Math.max(worst, difference);
        mismatches.add(index, wanted, actual);
      }
    }
  });
  const shown = Number(atol.toPrecision(2));
  const tolerance = isExact ? 'exactly' : `within rtol ${rtol} and atol ${shown}`;
  const advice = isOpaque
    ? `${name} holds structs, read here as ${type}s; a type for it says otherwise.`
    : worst < CANCELLATION * termsRounding
      ? `The differences are as small as the rounding of the inputs. If ${name} holds sums that cancel, give it an atol under expect.`
      : expected.advice;
  mismatches.throwIfAny(`Compared with ${expected.origin}, ${tolerance}. ${advice ?? ''}`);
  if (unwritten === total && !isOpaque)
    throw new WrongResult(
      `Nothing wrote ${name}, here or in ${expected.origin}. If it is no output, say use: scratch.`,
    );

  const remedy = `Give ${name} ${isDefault ? 'an atol' : 'a smaller tolerance'} under expect.`;
  const warnings = [
    shareBelow >= SHARE_BELOW
      ? `${Math.round(100 * shareBelow)} % of the values of ${name} lie below the tolerance (atol ${shown}), so 0 would pass for them. ${remedy}`
      : farOff > SHARE_FAR_OFF * total &&
        expected.atol === undefined &&
        `${formatCount(farOff)} small values of ${name} are far off for their size, and passed only by the default atol of ${shown}. ${remedy}`,
    missing === total && `Every value of ${name} is NaN, as in ${expected.origin}, which proves little.`,
  ];
  return { error, unwritten, total, warnings: warnings.filter((warning) => typeof warning === 'string') };
}
