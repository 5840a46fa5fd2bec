// The lanes of a vector that OpenCL C's `.xy`, `.rgb`, `.s0f` or `.lo` selects.

export const SWIZZLE = /^([xyzw]{1,4}|[rgba]{1,4}|[sS][\da-fA-F]{1,16}|lo|hi|even|odd)$/;

const HALVES = new Map<string, (at: number, half: number) => number>([
  ['lo', (at) => at],
  ['hi', (at, half) => half + at],
  ['even', (at) => 2 * at],
  ['odd', (at) => 2 * at + 1],
]);

/** Undefined for a half, whose lanes depend on the vector's width. */
export function namedLanes(swizzle: string): number[] | undefined {
  if (HALVES.has(swizzle)) return undefined;
  return /^s/i.test(swizzle)
    ? Array.from(swizzle.slice(1), (digit) => parseInt(digit, 16))
    : Array.from(swizzle, (letter) => 'xyzwrgba'.indexOf(letter) % 4);
}

/** A vector of three is halved as one of four. */
export function selectedLanes(swizzle: string, width: number): number[] {
  const [laneOf, half] = [HALVES.get(swizzle), Math.ceil(width / 2)];
  return laneOf ? Array.from({ length: half }, (_, at) => laneOf(at, half)) : (namedLanes(swizzle) ?? []);
}
