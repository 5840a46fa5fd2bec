/** A frame of a `Slice` figure, in which `low` becomes level 0 and `high` level 255. */
export function encodeFrame(values: number[], low: number, high: number): string {
  const levels = Uint8ClampedArray.from(values, (value) => (255 * (value - low)) / (high - low));
  return Buffer.from(levels.buffer).toString('base64');
}
