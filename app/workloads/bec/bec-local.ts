import { elementBytes, product } from '../../arrays/elements.ts';
import type { Device } from '../../model/devices/device.ts';
import { shapeOf } from '../../model/workloads/axes.ts';
import type { AxisValues, Params } from '../../model/workloads/workload.ts';
import { clampGroup } from '../../plan/groups.ts';
import { guessedSpeeds } from '../../plan/speeds.ts';
import type { Estimate, Recipe, Workload } from '../../plan/workload.ts';
import { versus } from '../../present/answers/contrast.ts';
import { hasEmulated, mayRunOnCpu, suitsLargeArrays } from '../defaults.ts';
import { becLocalInfo, PHYSICAL_DEFAULTS, SHARED_DEFAULTS, type LocalParams } from './info.ts';
import { checkParts, expectedOf, localProgram, validateProblem } from './program.ts';

const withPhysics = (given: Params): LocalParams => ({ ...PHYSICAL_DEFAULTS, ...given }) as LocalParams;

function defaults(devices: Device[], quick: boolean): AxisValues {
  const hasCpu = mayRunOnCpu(devices);
  return {
    ...SHARED_DEFAULTS,
    grid: [hasEmulated(devices) ? '64x64x64' : suitsLargeArrays(devices, 2 ** 28) ? '256x256x256' : '128x128x128'],
    potential: ['image3d', 'buffer', 'computed'],
    math: quick ? ['native'] : ['precise', 'native'],
    width: hasCpu ? (quick ? [8] : [1, 8]) : quick ? [2] : [1, 2],
  };
}

function estimate(params: Params, device: Device): Estimate {
  const cells = product(shapeOf(params.grid)) * Number(params.ensemble);
  const sample =
    device.kind === 'cpu'
      ? 50e-9 / Number(params.width) / device.computeUnits
      : 36 / guessedSpeeds(device).bytesPerSecond;
  return { sample: cells * sample, data: cells * 20e-9, reference: cells * 200e-9, build: 1.5 };
}

function prepare(given: Params, device: Device): Recipe {
  const params = withPhysics(given);
  const program = localProgram(params, Number(params.width), device);
  const { source, options, arrays, localPass, potentialArgs } = program;
  const { cells, members } = program.physics;
  return {
    source,
    options,
    early: { arrays, computeReference: (meanwhile) => expectedOf(program, ['local'], meanwhile) },
    plan: (built) => ({
      arrays,
      steps: [{ ...localPass, local: clampGroup(localPass.local ?? [], built.maxGroupSize(localPass.kernel), device) }],
      // Two complex fields, read and written, and the potential once for all members.
      bytes: cells * (8 * members + potentialArgs.length) * elementBytes(params.type),
      rates: { megacellsPerSecond: (cells * members) / 1e6 },
      check: (device) => checkParts(device, params, program, ['local']),
    }),
  };
}

export const becLocal: Workload = {
  info: becLocalInfo,
  defaults,
  validate: (params) => validateProblem(withPhysics(params)),
  estimate,
  prepare,
  study: {
    answers: (cases, workload) =>
      versus(workload, cases, ['a 3-D image', { potential: 'image3d' }], ['a buffer', { potential: 'buffer' }]),
  },
};
