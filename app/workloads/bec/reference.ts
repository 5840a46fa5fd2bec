// The time step in float64, as the equations state it. It shares no shortcut with the kernels.
import { portable } from '../../system/portable.ts';
import type { Stage } from '../../system/stages.ts';
import { lineTransform, stageOfLines, type LineUpdate } from '../fft/reference.ts';
import { kineticEnergies, type Physics } from './physics.ts';

const CELLS_IN_PIECE = 4096;

const localSteps = portable(
  'local step',
  (psi: Float64Array, potential: Float64Array, physics: Physics) => (piece: number) =>
    stepCells(psi, potential, physics, piece * CELLS_IN_PIECE),
);

/** `psi` holds both components, each with all members. */
export function localStage(psi: Float64Array, potential: Float64Array, physics: Physics): Stage {
  return { job: localSteps(psi, potential, physics), pieces: Math.ceil(psi.length / 4 / CELLS_IN_PIECE) };
}

function stepCells(psi: Float64Array, potential: Float64Array, physics: Physics, first: number): void {
  const { g11, g12, g22, l111, l12, l22, detuning, h, iterations } = physics;
  const second = psi.length / 2;
  const middle = new Float64Array(4);
  const factor = new Float64Array(4);
  for (let at = 2 * first; at < Math.min(second, 2 * (first + CELLS_IN_PIECE)); at += 2) {
    const v = potential[(at / 2) % potential.length];
    for (let part = 0; part < 4; part++) middle[part] = psi[at + (part >> 1) * second + (part & 1)];
    for (let iteration = 0; iteration < iterations; iteration++) {
      const n1 = middle[0] * middle[0] + middle[1] * middle[1];
      const n2 = middle[2] * middle[2] + middle[3] * middle[3];
      exponential(factor, 0, -0.25 * h * (l111 * n1 * n1 + l12 * n2), -0.5 * h * (v + g11 * n1 + g12 * n2));
      exponential(factor, 2, -0.25 * h * (l22 * n2 + l12 * n1), -0.5 * h * (v + g22 * n2 + g12 * n1 - detuning));
      multiply(middle, 0, psi, at, factor, 0);
      multiply(middle, 2, psi, at + second, factor, 2);
    }
    multiply(psi, at, middle, 0, factor, 0);
    multiply(psi, at + second, middle, 2, factor, 2);
  }
}

function exponential(to: Float64Array, at: number, re: number, im: number): void {
  const size = Math.exp(re);
  to[at] = size * Math.cos(im);
  to[at + 1] = size * Math.sin(im);
}

function multiply(to: Float64Array, at: number, a: Float64Array, i: number, b: Float64Array, j: number): void {
  const re = a[i] * b[j] - a[i + 1] * b[j + 1];
  to[at + 1] = a[i] * b[j + 1] + a[i + 1] * b[j];
  to[at] = re;
}

const kineticUpdate = portable('kinetic step', (physics: Physics, axis: number, time: number): LineUpdate => {
  const n = physics.grid[axis];
  const factors = new Float64Array(2 * n);
  kineticEnergies(physics, axis).forEach((energy, mode) => exponential(factors, 2 * mode, 0, -energy * time));
  const [forward, inverse] = [lineTransform(n, false), lineTransform(n, true)];
  return (line) => {
    forward(line);
    for (let at = 0; at < line.length; at += 2) multiply(line, at, line, at, factors, at);
    inverse(line);
  };
});

/** Multiplies each Fourier mode of one axis by exp(-i K time). */
export function kineticStage(psi: Float64Array, physics: Physics, axis: number, time: number): Stage {
  const [nx, ny] = physics.grid;
  return stageOfLines(psi, physics.grid[axis], [1, nx, nx * ny][axis], kineticUpdate(physics, axis, time));
}
