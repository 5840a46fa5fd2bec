export const MIB = 2 ** 20;

export const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** `most` wins where it is below `least`. */
export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** Ties go to the even neighbour, as in Python and IEEE 754. */
export const roundToEven = (value: number): number =>
  Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
