// What `bec-local` and `bec` share: the local step's source, its arrays and its tolerance.
import { elementBytes, product, roundUp, UNIT_ROUNDOFF, type Real } from '../../arrays/elements.ts';
import type { Fill } from '../../arrays/fill.ts';
import { signedNoise } from '../../arrays/random.ts';
import type { Device } from '../../model/devices/device.ts';
import { InputError, Unsupported } from '../../model/errors.ts';
import { realLiteral, textOf } from '../../plan/code.ts';
import { channelTypeOf, requireImageFits, requireType } from '../../plan/features.ts';
import { defineFlags, kernelSource } from '../../plan/source.ts';
import type { ArraySpec, Checked, DeviceArrays, Step } from '../../plan/workload.ts';
import { checkAgainst, hostCopy, sharedReference, type Computation } from '../reference.ts';
import { BUILD_OPTIONS, type LocalParams, type ProblemParams } from './info.ts';
import { physicsOf, type Physics } from './physics.ts';
import { kineticStage, localStage } from './reference.ts';
import { potentialOf, trapOf, type Trap } from './trap.ts';

/** Counts the cells of all members. Their float64 reference takes 4 GiB on the host. */
const MAX_CELLS = 2 ** 27;

/** OpenCL allows relaxed sines and cosines an error of 2^-11, and says nothing of native ones. */
const RELAXED_TOLERANCE = 2 ** -10;

export interface LocalProgram {
  physics: Physics;
  trap: Trap;
  source: string;
  options: string[];
  arrays: Record<string, ArraySpec> & { psi: ArraySpec & { fill: Fill; type: Real } };
  /** Goes first among a kernel's arguments, unless the potential is computed. */
  potentialArgs: string[];
  localPass: Step;
}

export function validateProblem(params: ProblemParams): void {
  const physics = physicsOf(params);
  if (physics.grid.length !== 3)
    throw new InputError(`grid needs three extents, such as 16x16x128, not ${params.grid}.`);
  trapOf(params, physics);
}

function potentialArray(
  { potential, type }: LocalParams,
  { grid }: Physics,
  trap: Trap,
  device: Device,
): Record<string, ArraySpec> {
  if (potential === 'computed') {
    if (!trap.constants) throw new Unsupported('A potential from a file cannot be computed in the kernel.');
    return {};
  }
  const spec: ArraySpec = { type, shape: grid.toReversed(), use: 'in', fill: trap };
  if (potential === 'buffer') return { potential: spec };
  const extent = [(grid[0] * elementBytes(type)) / 4, grid[1], grid[2]];
  requireImageFits(extent, device);
  return { potential: { ...spec, image: { extent, channels: 1, channelType: channelTypeOf(type) } } };
}

/** The template's values. They are compiled in, so the compiler folds them into its instructions. */
function constantsOf(physics: Physics, trap: Trap): string {
  const { grid, spacings, halfSides, g11, g12, g22, l111, l12, l22, detuning, h } = physics;
  const counts = { NX: grid[0], NY: grid[1], NZ: grid[2], MEMBERS: physics.members };
  const reals = {
    ...{ DX: spacings[0], DY: spacings[1], DZ: spacings[2], X_MAX: halfSides[0], Z_MAX: halfSides[2] },
    ...{ G11: g11, G12: g12, G22: g22, L111: l111, L12: l12, L22: l22, DETUNING: detuning },
    ...{ H: h, IMAGINARY_H: physics.imaginaryH, ...trap.constants },
  };
  return textOf([
    // Part of the source, so that the history shows when the file has changed.
    !trap.constants && `// The potential's SHA-256 is ${trap.key}.`,
    Object.entries(counts).map(([name, count]) => `#define ${name} ${count}u`),
    Object.entries(reals).map(([name, value]) => `#define ${name} (${realLiteral(value)})`),
  ]);
}

/** Random fields, dense enough that every term of the equation shows in the check, but turning by no more than 2 radians. */
function testFields({ g11, g12, g22, l111, l12, l22, h }: Physics): Fill {
  const strongest = Math.max(Math.abs(g11), Math.abs(g12), Math.abs(g22), l12, l22);
  const density = Math.min(800, 1 / (h * strongest), 1 / Math.sqrt(h * l111));
  return signedNoise(4, Math.sqrt(density / 2));
}

export function localProgram(params: LocalParams, lanes: number, device: Device): LocalProgram {
  const { type, potential } = params;
  requireType(type, device);
  const physics = physicsOf(params);
  const { grid, cells, members } = physics;
  if (cells * members > MAX_CELLS) throw new Unsupported('A case holds at most 2^27 cells, all members included.');
  if (grid[0] % lanes !== 0) throw new Unsupported(`Width ${lanes} does not divide the ${grid[0]} cells along x.`);

  const trap = trapOf(params, physics);
  const potentialArrays = potentialArray(params, physics, trap, device);
  const potentialArgs = Object.keys(potentialArrays);
  const group = Math.min(device.kind === 'cpu' ? 64 : 256, device.maxGroupSize);
  const macros = {
    DOUBLE: type === 'double',
    LANES: lanes,
    GROUP: group,
    [`MATH_${(params.math ?? 'precise').toUpperCase()}`]: true,
    ITERATIONS: params.iterations,
  };
  const shape = [2, members * grid[2], grid[1], grid[0], 2];
  return {
    physics,
    trap,
    source: constantsOf(physics, trap) + kernelSource('complex.cl', 'bec/local.cl'),
    options: [
      ...defineFlags({ ...macros, [`POTENTIAL_${potential.toUpperCase()}`]: true }),
      ...BUILD_OPTIONS[params.options],
    ],
    arrays: { ...potentialArrays, psi: { type, shape, isComplex: true, use: 'inout', fill: testFields(physics) } },
    potentialArgs,
    localPass: {
      kernel: 'local_pass',
      args: [...potentialArgs, 'psi'],
      global: [roundUp((cells * members) / lanes, group)],
      local: [group],
    },
  };
}

/** The RMS error allowed after one local step. A phase is rounded in proportion to its size. */
function localTolerance(
  { type, math, options }: LocalParams,
  { h, detuning }: Physics,
  largestPotential: number,
): number {
  const phase = 2 + h * (Math.abs(detuning) + largestPotential);
  const isRelaxed = type === 'float' && (math === 'native' || options === 'relaxed');
  return 4 * (2 + phase) * UNIT_ROUNDOFF[type] + (isRelaxed ? RELAXED_TOLERANCE : 0);
}

/** Local steps, and kinetic steps by their axis. */
type Parts = ('local' | number)[];

/** The host's run of `parts`. */
export function expectedOf(
  { physics, trap, arrays: { psi } }: LocalProgram,
  parts: Parts,
  meanwhile?: () => void,
): Float64Array {
  const make = (): Computation => {
    const { values, stages } = hostCopy(psi.fill, psi.type, product(psi.shape));
    const potential = potentialOf(trap, physics.cells).values;
    const steps = parts.map((part) =>
      part === 'local' ? localStage(values, potential, physics) : kineticStage(values, physics, part, physics.h),
    );
    return { values, stages: [...stages, ...steps] };
  };
  return sharedReference(['bec', physics, trap.key, psi.type, parts], make, meanwhile);
}

export function checkParts(
  device: DeviceArrays,
  params: LocalParams,
  program: LocalProgram,
  parts: Parts,
  widened = (tolerance: number) => tolerance,
): Checked {
  const { physics, trap } = program;
  const tolerance = widened(localTolerance(params, physics, potentialOf(trap, physics.cells).largest));
  return { metrics: { rmsError: checkAgainst(device, 'psi', expectedOf(program, parts), tolerance) } };
}
