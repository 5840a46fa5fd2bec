import type { Fill } from '../../arrays/fill.ts';
import { sharedArray } from '../../arrays/pieces.ts';
import { hash32, uniformAt } from '../../arrays/random.ts';
import type { CaseDevice } from '../../plan/workload.ts';
import { portable } from '../../system/portable.ts';
import type { Physics } from './physics.ts';

/** The amplitudes √((μ − V)/g), with μ chosen so that the grid holds about all atoms, then scaled to exactly that. */
export function thomasFermi(potential: Float64Array, physics: Physics, isHarmonic: boolean): Float64Array {
  const { g11, atoms, cellVolume } = physics;
  const excessAt = (mu: number): number => {
    let sum = 0;
    for (let cell = 0; cell < potential.length; cell++) sum += Math.max(mu - potential[cell], 0);
    return sum * cellVolume;
  };
  let mu = physics.thomasFermiMu;
  if (!isHarmonic || excessAt(mu) === 0) {
    // mu is at least ħω/2 above the minimum, or very weak interactions would give an empty profile.
    let low = potential.reduce((least, value) => Math.min(least, value)) + 0.5;
    let high = low + 1;
    while (excessAt(high) < g11 * atoms) high += high - low;
    for (let halving = 0; halving < 30; halving++) {
      mu = (low + high) / 2;
      if (excessAt(mu) < g11 * atoms) low = mu;
      else high = mu;
    }
  }
  const scale = atoms / excessAt(mu);
  const amplitudes = sharedArray('double', potential.length);
  for (let cell = 0; cell < potential.length; cell++)
    if (mu > potential[cell]) amplitudes[cell] = Math.sqrt((mu - potential[cell]) * scale);
  return amplitudes;
}

/** Puts a real field in the first member of component 1, and nothing anywhere else. */
export function writeSingle(device: CaseDevice, amplitudes: Float64Array): void {
  device.write('psi', (chunk, first) => {
    chunk.fill(0);
    for (let i = 0; i < chunk.length && first + i < 2 * amplitudes.length; i += 2)
      chunk[i] = amplitudes[(first + i) / 2];
  });
}

/** Imaginary time keeps a real field real. */
export function readSingle(device: CaseDevice, amplitudes: Float64Array): void {
  device.scan('psi', (chunk, first) => {
    for (let i = 0; i < chunk.length && first + i < 2 * amplitudes.length; i += 2)
      amplitudes[(first + i) / 2] = chunk[i];
  });
}

/** A standard normal number for each counter. */
function normal(counter: number, seed: number): number {
  const uniform = (stream: number): number => uniformAt(hash32(counter, stream), seed);
  return Math.sqrt(-2 * Math.log(uniform(1))) * Math.cos(2 * Math.PI * uniform(2));
}

/** Every member starts in component 1 with its own noise, and takes the pulse (ψ1, ψ2) → (ψ1 − iψ2, ψ2 − iψ1)/√2. */
export function writePulsed(
  device: CaseDevice,
  amplitudes: Float64Array,
  physics: Physics,
  seed: number | 'off',
): void {
  device.write('psi', pulsed(amplitudes, physics, seed));
}

const pulsed = portable(
  'pulsed',
  (amplitudes: Float64Array, { cells, members, cellVolume }: Physics, seed: number | 'off'): Fill['write'] => {
    const componentLength = 2 * cells * members;
    const deviation = 0.5 / Math.sqrt(cellVolume);
    const before = (at: number): number =>
      (at < componentLength && at % 2 === 0 ? amplitudes[(at / 2) % cells] : 0) +
      (seed === 'off' ? 0 : deviation * normal(at, seed));
    return (chunk, first) => {
      for (let i = 0; i < chunk.length; i += 2) {
        const own = first + i;
        const other = own < componentLength ? own + componentLength : own - componentLength;
        chunk[i] = (before(own) + before(other + 1)) * Math.SQRT1_2;
        chunk[i + 1] = (before(own + 1) - before(other)) * Math.SQRT1_2;
      }
    };
  },
);
