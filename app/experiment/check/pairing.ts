// Pairs the elements of an unordered output with the expected ones. Each is used once and stays whole, so a poor
// pairing can only fail a right kernel, and never pass a wrong one.
import type { Reader } from '../../arrays/numbers.ts';
import { isWithin, type Bounds } from '../../arrays/screen.ts';

/** One number of each element, such as a component of a vector, by the element's index. */
export interface Part {
  actual: Reader;
  expected: Reader;
  bounds: Bounds;
}

/** Each takes a search through all that are left, and one already makes the kernel wrong. */
const MOST_UNPAIRED = 16;
const SAMPLE = 1024;

/** NaN comes last. */
function compare(a: number | bigint, b: number | bigint): number {
  return a < b ? -1 : a > b ? 1 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

function sortedIndices(keys: Reader[], count: number): Uint32Array {
  return Uint32Array.from({ length: count }, (_, at) => at).sort((a, b) => {
    let order = 0;
    for (let key = 0; key < keys.length && order === 0; key++) order = compare(keys[key](a), keys[key](b));
    return order;
  });
}

/** Exact parts come first, and then those with the most values, so that rounding moves an element only a little. */
function inOrderOfUse(parts: Part[], count: number): Part[] {
  const length = Math.min(count, SAMPLE);
  const worthOf = ({ expected, bounds }: Part): number =>
    (bounds.rtol === 0 && bounds.atol === 0 ? SAMPLE : 0) +
    new Set(Array.from({ length }, (_, at) => expected(Math.floor((at * count) / length)))).size;
  const worths = new Map(parts.map((part) => [part, worthOf(part)]));
  return parts.toSorted((a, b) => (worths.get(b) ?? 0) - (worths.get(a) ?? 0));
}

/** For each expected element, the index of the actual one to compare it with. */
export function pairingOf(parts: Part[], count: number): Uint32Array {
  const keys = inOrderOfUse(parts, count);
  const [actuals, wanted] = (['actual', 'expected'] as const).map((side) =>
    sortedIndices(
      keys.map((part) => part[side]),
      count,
    ),
  );
  const agree = (from: number, to: number): boolean =>
    parts.every(({ actual, expected, bounds }) => {
      const [a, b] = [actual(from), expected(to)];
      const difference = Math.abs(Number(a) - Number(b));
      return (
        compare(a, b) === 0 ||
        (difference > 0 && difference < Infinity && isWithin(bounds, Math.abs(Number(b)), difference))
      );
    });

  // Rounding may have changed the order, so the pairs that disagree look for partners among their neighbours.
  const open = Uint32Array.from({ length: count }, (_, at) => at).filter((at) => !agree(actuals[at], wanted[at]));
  for (let at = 0, unpaired = 0; at < open.length && unpaired < MOST_UNPAIRED; at++) {
    const own = open[at];
    let other = at;
    while (other < open.length && !agree(actuals[open[other]], wanted[own])) other++;
    if (other === open.length) unpaired++;
    else [actuals[own], actuals[open[other]]] = [actuals[open[other]], actuals[own]];
  }
  const pairing = new Uint32Array(count);
  wanted.forEach((to, at) => (pairing[to] = actuals[at]));
  return pairing;
}
