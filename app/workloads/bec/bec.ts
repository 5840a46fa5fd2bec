import { product, UNIT_ROUNDOFF } from '../../arrays/elements.ts';
import type { Device } from '../../model/devices/device.ts';
import { axesOf, requirePowersOfTwo, shapeOf } from '../../model/workloads/axes.ts';
import type { AxisValues, Params } from '../../model/workloads/workload.ts';
import { unlessAuto } from '../../plan/axes.ts';
import { generated, range } from '../../plan/code.ts';
import { requireLaunchable } from '../../plan/features.ts';
import { kernelSource } from '../../plan/source.ts';
import { guessedSpeeds } from '../../plan/speeds.ts';
import type { Checked, DeviceArrays, Estimate, Recipe, Workload } from '../../plan/workload.ts';
import { versus } from '../../present/answers/contrast.ts';
import { hasEmulated } from '../defaults.ts';
import { STYLE_DEFAULTS, styleOf } from '../fft/generate/style.ts';
import { rootsArray } from '../fft/roots.ts';
import { runExperiment } from './experiment.ts';
import { becInfo, PHYSICAL_DEFAULTS, SHARED_DEFAULTS, type BecParams } from './info.ts';
import { axisPlan, factorsArray, fusedKernel, kineticKernel, transformKernel } from './kinetic.ts';
import { checkParts, expectedOf, localProgram, validateProblem, type LocalProgram } from './program.ts';
import { scheduleOf, type Schedule } from './schedule.ts';
import { simulationArrays, type Setup } from './simulation.ts';

const STEPS_IN_CYCLE = 2;

function defaults(devices: Device[], quick: boolean): AxisValues {
  return {
    ...SHARED_DEFAULTS,
    ...STYLE_DEFAULTS,
    ...axesOf(PHYSICAL_DEFAULTS),
    grid: [hasEmulated(devices) ? '8x8x64' : '16x16x128'],
    start: ['thomas-fermi'],
    duration: [10],
    noise: ['off'],
    method: quick ? ['fused'] : ['fused', 'separate'],
    potential: quick ? ['image3d'] : ['image3d', 'buffer', 'computed'],
    math: ['native'],
  };
}

function validate(params: Params): void {
  validateProblem(params as BecParams);
  requirePowersOfTwo('grid', params.grid);
}

function estimate(params: Params, device: Device): Estimate {
  const cells = product(shapeOf(params.grid)) * Number(params.ensemble);
  const step = 20e-6 + cells * ((device.kind === 'cpu' ? 700 : 80) / guessedSpeeds(device).bytesPerSecond);
  const steps = (1000 * Number(params.duration)) / Number(params.dt) + (params.start === 'ground-state' ? 1000 : 0);
  return {
    sample: STEPS_IN_CYCLE * step,
    data: cells * 0.3e-6,
    reference: cells * 0.3e-6,
    once: steps * step,
    build: device.kind === 'cpu' ? 3 : 22,
  };
}

/** The timed cycle, on random fields: a smooth cloud is nearly empty in most cells and modes, and would hide their errors. */
function check(arrays: DeviceArrays, params: BecParams, program: LocalProgram, { cycleMeaning }: Schedule): Checked {
  // A step adds the error of six transforms, and its phase multiplies earlier errors in the density several times.
  return checkParts(arrays, params, program, cycleMeaning, (local) => 8 * (local + 20 * UNIT_ROUNDOFF[params.type]));
}

const TWO_FIELDS = { float: { points: 16, tile: 2048 }, double: { points: 8, tile: 1024 } };
const ONE_FIELD = { float: { points: 32, tile: 4096 }, double: { points: 16, tile: 2048 } };

/**
 * A fused kernel holds two fields in registers, so it does best with smaller pieces than a plain transform.
 * The pass along y holds one, and takes pieces twice as large where its lines are long.
 */
function withFusedTuning(params: BecParams, axis: number): BecParams {
  if (params.method !== 'fused') return params;
  const best = (axis === 1 && shapeOf(params.grid)[axis] >= 256 ? ONE_FIELD : TWO_FIELDS)[params.type];
  return { ...params, points: unlessAuto(params.points, best.points), tile: unlessAuto(params.tile, best.tile) };
}

export function prepareBec(params: BecParams, device: Device): Recipe & { setup: Setup } {
  const { type, method } = params;
  const [nx, ny] = shapeOf(params.grid);
  const styles = range(3).map((axis) => styleOf(withFusedTuning(params, axis), device));
  // Lanes lie along x, or along y where the lines do, and must stay within one row or plane.
  const lanes = Math.min(styles[0].lanes, nx, ny);
  const program = localProgram(params, lanes, device);
  const { physics, potentialArgs, options } = program;
  const plans = styles.map((style, axis) => axisPlan(physics, axis, { ...style, lanes }));
  const schedule = scheduleOf(method, program, plans);
  const summers = Math.min(physics.cells / lanes, device.kind === 'cpu' ? Math.max(64, physics.cells / 2048) : 2 ** 15);
  const setup = { physics, type, lanes, potentialArgs, schedule, summers };

  const files = [
    'bec/observe.cl',
    'fft/cache.cl',
    'fft/butterflies.cl',
    method === 'fused' ? 'bec/series.cl' : 'bec/separate.cl',
  ];
  const kernels = [
    plans.map(kineticKernel),
    method === 'fused' ? [plans[0], plans[2]].map(fusedKernel) : plans.map(transformKernel),
  ];
  const helpers = [...new Set(plans.flatMap(({ writer }) => writer.helpers))];
  const isNarrowed = params.width !== 'auto' && lanes < params.width;
  return {
    source: program.source + kernelSource(...files) + generated(helpers, kernels),
    options,
    setup,
    early: {
      arrays: program.arrays,
      computeReference: (meanwhile) => expectedOf(program, schedule.cycleMeaning, meanwhile),
    },
    plan(built) {
      requireLaunchable(schedule.cycle, built);
      return {
        arrays: {
          ...program.arrays,
          ...simulationArrays(setup, program.arrays.psi),
          roots: rootsArray(type),
          factors: factorsArray(physics, type),
        },
        steps: schedule.cycle,
        repeats: STEPS_IN_CYCLE,
        rates: { stepsPerSecond: 1 },
        notes: isNarrowed ? [`The grid does not fill ${params.width} lanes, so it ran with ${lanes}.`] : [],
        check: (device) => check(device, params, program, schedule),
        simulate: (device) => runExperiment(device, setup, program.trap, params),
      };
    },
  };
}

export const bec: Workload = {
  info: becInfo,
  defaults,
  validate,
  estimate,
  prepare: (params, device) => prepareBec(params as BecParams, device),
  study: {
    surveyAxes: { method: ['fused', 'separate'] },
    answers: (cases, workload) =>
      versus(
        workload,
        cases,
        [{ plural: 'fused kernels' }, { method: 'fused' }],
        [{ plural: 'separate kernels' }, { method: 'separate' }],
      ),
    hasFigures: true,
    headlines: [{ label: 'Condensate', detail: ['grid'] }],
  },
};
