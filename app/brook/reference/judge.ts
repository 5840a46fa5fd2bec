import type { ElementArray } from '../../arrays/elements.ts';
import { Mismatches } from '../../arrays/mismatch/mismatches.ts';
import type { Contents } from './contents.ts';

/** Widens the bounds, which assume the accuracy that OpenCL specifies. Few devices meet that in the last bit. */
const SLACK = 2;

/** A value whose bound exceeds this share of its own size, or of the median size, counts as undecided. */
const LOOSE = 0.01;
const SIZE_SAMPLES = 1001;
const MAX_SUSPECTS = 1024;

export interface Verdict {
  /** The largest relative error. */
  error: number;
  compared: number;
  undecided: number;
}

/** The median, which a few huge values cannot inflate. */
function usualSize({ values, lanes, sample }: Contents): number {
  const sizes: number[] = [];
  const step = Math.max(1, Math.floor(values.length / (SIZE_SAMPLES * (sample ? 64 : 1)))) | 1;
  for (let at = 0; at < values.length; at += step)
    if ((!sample || sample[Math.floor(at / lanes)]) && Number.isFinite(values[at])) sizes.push(Math.abs(values[at]));
  return sizes.sort((a, b) => a - b)[(sizes.length - 1) >> 1] ?? 0;
}

/** Adds to the sample elements that still have every bit set, since the kernel may never have written them. */
function includeUnwritten(actual: ElementArray, { sample, include, lanes, poisons }: Contents): void {
  if (!sample || !include) return;
  const isSuspect = (at: number): boolean =>
    (Number.isNaN(actual[at]) || actual[at] === poisons[at % lanes]) && !sample[Math.floor(at / lanes)];
  let count = 0;
  for (let at = 0; at < actual.length; at++) if (isSuspect(at)) count++;
  const step = Math.ceil(count / MAX_SUSPECTS);
  for (let at = 0, seen = 0; count > 0 && at < actual.length; at++)
    if (isSuspect(at) && seen++ % step === 0) include(Math.floor(at / lanes));
}

/** Outside a sample nothing is known, so only a stream that was computed whole is searched for moved values. */
function mismatchesOf(name: string, { sample, lanes, extent }: Contents, values: ElementArray): Mismatches {
  const shape = extent.slice(0, Math.max(1, extent.findLastIndex((size) => size > 1) + 1)).reverse();
  const compared = sample ? sample.reduce((count, isIn) => count + (isIn ? lanes : 0), 0) : values.length;
  return new Mismatches(name, compared, {
    shape: lanes > 1 ? [...shape, lanes] : shape,
    lanes,
    expected: sample ? undefined : (at) => values[at],
  });
}

/** Throws `WrongResult`. `extra` is what the user allows on top of the derived bound. */
export function judge(
  name: string,
  actual: ElementArray,
  expected: Contents,
  extra: { rtol?: number; atol?: number },
  advice: string,
): Verdict {
  const { sample, rivals, lanes, isWhole } = expected;
  const { values, errors } = expected.aligned?.(actual) ?? expected;
  const { rtol = 0, atol = 0 } = extra;
  includeUnwritten(actual, expected);
  const usual = usualSize(expected);
  const boundOf = (at: number, value: number, error: number): number =>
    (isWhole[at % lanes] ? error : SLACK * error) + atol + rtol * Math.abs(value);
  const verdict = { error: 0, compared: 0, undecided: 0 };
  let mismatches: Mismatches | undefined;
  let firstBound: number | undefined;
  for (let at = 0; at < values.length; at++) {
    if (sample && !sample[Math.floor(at / lanes)]) continue;
    verdict.compared++;
    let value = values[at];
    let error = errors ? errors[at] : 0;
    if (error === 0 && actual[at] === value) continue;
    const pairs = rivals?.get(at);
    for (let pair = 0; pairs && pair < pairs.length; pair += 2) {
      [value, error] = [pairs[pair], pairs[pair + 1]];
      if (Object.is(actual[at], value) || Math.abs(actual[at] - value) <= boundOf(at, value, error)) break;
    }
    const [difference, size] = [Math.abs(actual[at] - value), Math.max(Math.abs(value), usual)];
    // An output starts as NaN, so agreeing on that proves little.
    if (error === Infinity || (Number.isNaN(value) && Number.isNaN(actual[at]))) verdict.undecided++;
    else if (actual[at] !== value && !(difference <= boundOf(at, value, error) && size < Infinity)) {
      firstBound ??= boundOf(at, value, error);
      (mismatches ??= mismatchesOf(name, expected, values)).add(at, value, actual[at]);
    } else if (error > LOOSE * size && error > 1e-30) verdict.undecided++;
    else if (difference > 0) verdict.error = Math.max(verdict.error, difference / (size || 1));
  }
  const bound = firstBound ?? 0;
  mismatches?.throwIfAny(
    `Compared with the kernel as interpreted on the host, where rounding explains ${bound > 0 ? `at most ${bound.toPrecision(2)}` : 'no difference'}. ${advice}`,
  );
  return verdict;
}
