import { product } from '../../arrays/elements.ts';
import { shapeOf } from '../../model/workloads/axes.ts';
import type { ProblemParams } from './info.ts';

const HBAR = 1.054571628e-34;
const BOHR_RADIUS = 5.2917720859e-11;
const RB87_MASS = 1.443160648e-25;

/** A cloud without interactions has no Thomas-Fermi radius; its box is this many oscillator lengths. */
const LEAST_RADIUS = 4;

/** 20 µs in the default trap, and less for a denser cloud: with a long step, relaxing settles on a false state. */
const IMAGINARY_STEP = 2 * Math.PI * 97.6 * 20e-6;
const MAX_IMAGINARY_DECAY = 0.11;

/** The problem in the trap's units: time in 1/ω, length in √(ħ/mω), energy in ħω. SI would overflow a float. */
export interface Physics {
  grid: number[];
  cells: number;
  members: number;
  iterations: number;
  atoms: number;
  /** f_x / f_z */
  lambda: number;
  g11: number;
  g12: number;
  g22: number;
  l111: number;
  l12: number;
  l22: number;
  detuning: number;
  h: number;
  imaginaryH: number;
  thomasFermiMu: number;
  /** The last cell's coordinate on each axis. */
  halfSides: number[];
  spacings: number[];
  cellVolume: number;
  micrometres: number;
  milliseconds: number;
}

export function physicsOf(params: ProblemParams): Physics {
  const grid = shapeOf(params.grid);
  const omega = 2 * Math.PI * params.fx;
  const length = Math.sqrt(HBAR / (RB87_MASS * omega));
  const lambda = params.fx / params.fz;
  const [g11, g12, g22] = [params.a11, params.a12, params.a22].map((a) => (4 * Math.PI * a * BOHR_RADIUS) / length);
  const thomasFermiMu = ((15 * params.atoms * g11) / (16 * Math.SQRT2 * Math.PI * lambda)) ** 0.4;
  const radius = Math.sqrt(2 * thomasFermiMu);
  const radial = params.box * Math.max(radius, LEAST_RADIUS);
  const halfSides = [radial, radial, params.box * Math.max(lambda * radius, LEAST_RADIUS * Math.sqrt(lambda))];
  const spacings = halfSides.map((half, axis) => (2 * half) / (grid[axis] - 1));
  const h = params.dt * 1e-6 * omega;
  return {
    grid,
    cells: product(grid),
    members: params.ensemble,
    iterations: params.iterations,
    atoms: params.atoms,
    lambda,
    g11,
    g12,
    g22,
    l111: params.gamma111 / (length ** 6 * omega),
    l12: params.gamma12 / (length ** 3 * omega),
    l22: params.gamma22 / (length ** 3 * omega),
    detuning: params.detuning / params.fx,
    h,
    imaginaryH: Math.min(IMAGINARY_STEP, MAX_IMAGINARY_DECAY / thomasFermiMu),
    thomasFermiMu,
    halfSides,
    spacings,
    cellVolume: product(spacings),
    micrometres: length * 1e6,
    milliseconds: 1000 / omega,
  };
}

export function coordinates({ grid, halfSides, spacings }: Physics, axis: number): number[] {
  return Array.from({ length: grid[axis] }, (_, cell) => cell * spacings[axis] - halfSides[axis]);
}

/** k²/2 for each Fourier mode of one axis. The period is n cells, one more than the box's side spans. */
export function kineticEnergies({ grid, spacings }: Physics, axis: number): number[] {
  const n = grid[axis];
  const dk = (2 * Math.PI) / (n * spacings[axis]);
  return Array.from({ length: n }, (_, mode) => (dk * (2 * mode <= n ? mode : mode - n)) ** 2 / 2);
}
