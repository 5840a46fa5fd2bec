import type { Real } from '../../arrays/elements.ts';
import { fillFrom } from '../../arrays/fill.ts';
import type { ArraySpec } from '../../plan/workload.ts';

const COUNT = 4096;

/** The table that `root` in fft/butterflies.cl reads. */
export function rootsArray(type: Real): ArraySpec {
  const valueAt = (index: number): number => {
    const entry = index >> 1;
    const n = 2 ** (31 - Math.clz32(entry));
    const turn = entry < 2 * COUNT ? (entry % n) / n : (entry - 2 * COUNT) / COUNT ** 2;
    // Reduced to the nearest quarter turn first, so that 2π's rounding does not grow with the angle.
    const quarter = Math.round(4 * turn);
    const angle = 2 * Math.PI * (turn - quarter / 4);
    const cycle = [Math.cos(angle), -Math.sin(angle), -Math.cos(angle), Math.sin(angle)];
    return cycle[(quarter + (index & 1)) % 4];
  };
  return { type, shape: [3 * COUNT, 2], use: 'in', fill: fillFrom('roots', type, valueAt) };
}
