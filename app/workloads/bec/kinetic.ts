// The kernels of the kinetic step. exp(-iKh) is a product of one factor for each axis, so each axis can be
// transformed, multiplied and transformed back without leaving the chip.
import { product, type Real } from '../../arrays/elements.ts';
import { block, loop, type Code } from '../../plan/code.ts';
import type { ArraySpec } from '../../plan/workload.ts';
import { load, store, type Lines, type LineWriter, type Style } from '../fft/generate/lines.ts';
import { lineWriter } from '../fft/generate/style.ts';
import { kineticEnergies, type Physics } from './physics.ts';

export const AXIS_NAMES = ['x', 'y', 'z'];

/** What each Fourier mode is multiplied by, given its kinetic energy. */
const FACTORS = {
  whole: (energy, { h }) => [Math.cos(energy * h), -Math.sin(energy * h)],
  half: (energy, { h }) => [Math.cos((energy * h) / 2), -Math.sin((energy * h) / 2)],
  imaginaryHalf: (energy, { imaginaryH }) => [Math.exp((-energy * imaginaryH) / 2), 0],
  energy: (energy) => [energy, 0],
} satisfies Record<string, (energy: number, physics: Physics) => number[]>;
export type Factor = keyof typeof FACTORS;

/** Each kind of factor for x, y and z in turn, with the inverse transform's 1/n. */
export function factorsArray(physics: Physics, type: Real): ArraySpec {
  const { grid, spacings, h, imaginaryH } = physics;
  const table = (): number[] =>
    Object.values(FACTORS).flatMap((factor) =>
      grid.flatMap((n, axis) =>
        kineticEnergies(physics, axis).flatMap((energy) => factor(energy, physics).map((part) => part / n)),
      ),
    );
  return {
    type,
    shape: [Object.keys(FACTORS).length, grid[0] + grid[1] + grid[2], 2],
    use: 'in',
    fill: {
      key: JSON.stringify([spacings, h, imaginaryH]),
      write: (chunk, first) => chunk.set(table().slice(first, first + chunk.length)),
    },
  };
}

export function factorOffset({ grid: [nx, ny, nz] }: Physics, factor: Factor, axis: number): number {
  return Object.keys(FACTORS).indexOf(factor) * (nx + ny + nz) + [0, nx, nx + ny][axis];
}

export interface AxisPlan {
  axis: number;
  /** The lines of one member of one component. */
  lines: Lines;
  lanes: number;
  writer: LineWriter;
}

export function axisPlan({ grid, cells }: Physics, axis: number, style: Style): AxisPlan {
  const stride = product(grid.slice(0, axis));
  const lines = { length: grid[axis], count: cells / grid[axis], inStride: stride, outStride: stride };
  return { axis, lines, lanes: style.lanes, writer: lineWriter(lines, style) };
}

const swap = (value: string): string => `swapped(${value})`;
/** Not restrict, or NVIDIA's compiler loads every factor at the start and holds it in registers. */
const FACTOR_TABLE = '__global const real2 *factors';

/** Leaves real and imaginary parts swapped. The caller swaps them back when it stores or copies them. */
function kinetic({ writer }: AxisPlan, array: string, offset: string): Code {
  return [
    writer.transform(array),
    writer.eachPoint(
      (m, position) => `${array}[${m}] = swapped(mul(${array}[${m}], broadcast(factors[${offset} + ${position}])));`,
    ),
    writer.transform(array),
  ];
}

function kernel({ axis, writer }: AxisPlan, name: string, parameters: string, ...body: Code[]): Code {
  return [`__kernel ${writer.attributes}`, block(`void ${name}_${AXIS_NAMES[axis]}(${parameters}, ROOTS)`, body), ''];
}

export function kineticKernel(plan: AxisPlan): Code {
  const { writer, lines, lanes } = plan;
  return kernel(
    plan,
    'kinetic',
    `__global const real2 *in, __global real2 *out, uint offset, ${FACTOR_TABLE}`,
    writer.begin(['u']),
    writer.prefetch('in'),
    load(writer, lines, lanes, 'u', 'in'),
    kinetic(plan, 'u', 'offset'),
    store(writer, lines, lanes, 'u', 'out', swap),
  );
}

/** Along x or z: that axis's share of one kinetic step, the local step, and its share of the next. */
export function fusedKernel(plan: AxisPlan): Code {
  const { writer, lines, lanes, axis } = plan;
  const cell = (position: string): string =>
    axis === 0 ? `${position}, line % NY, line / NY % NZ, true` : `line % NX, line / NX % NY, ${position}, false`;
  return kernel(
    plan,
    'fused',
    `POTENTIAL __global real2 *psi, uint before, uint after, ${FACTOR_TABLE}`,
    writer.begin(['a', 'b']),
    '__global real2 *second = psi + CELLS * MEMBERS;',
    load(writer, lines, lanes, 'a', 'psi'),
    load(writer, lines, lanes, 'b', 'second'),
    "// The components take turns as a. Four copies of the transforms would overflow a GPU's instruction cache.",
    '#pragma unroll 1',
    loop(
      'turn',
      4,
      kinetic(plan, 'a', '(turn < 2 ? before : after)'),
      // Part by part: NVIDIA's compiler (580) loses values when these structs are copied whole.
      writer.eachPoint((m) => [
        `const cx done = swapped(a[${m}]);`,
        `a[${m}].re = b[${m}].re, a[${m}].im = b[${m}].im;`,
        `b[${m}].re = done.re, b[${m}].im = done.im;`,
      ]),
      block(
        'if (turn == 1)',
        writer.eachPoint((m, position) => `fused_local_step(a + ${m}, b + ${m}, POTENTIAL_AT(${cell(position)}));`),
      ),
    ),
    store(writer, lines, lanes, 'a', 'psi'),
    store(writer, lines, lanes, 'b', 'second'),
  );
}

/** One axis of a plain transform, in place and unscaled. */
export function transformKernel(plan: AxisPlan): Code {
  const { writer, lines, lanes } = plan;
  const maybeSwap = (value: string): string => `oriented(${value}, inverse)`;
  return kernel(
    plan,
    'transform',
    '__global real2 *psi, uint inverse',
    writer.begin(['u']),
    writer.prefetch('psi'),
    load(writer, lines, lanes, 'u', 'psi', maybeSwap),
    writer.transform('u'),
    store(writer, lines, lanes, 'u', 'psi', maybeSwap),
  );
}
