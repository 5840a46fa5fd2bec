import type { Study } from '../../analysis/study.ts';
import { elementBytes, product, UNIT_ROUNDOFF } from '../../arrays/elements.ts';
import { signedNoise } from '../../arrays/random.ts';
import type { Device } from '../../model/devices/device.ts';
import { Unsupported } from '../../model/errors.ts';
import { requirePowersOfTwo, shapeOf } from '../../model/workloads/axes.ts';
import type { AxisValues, Params } from '../../model/workloads/workload.ts';
import { generated } from '../../plan/code.ts';
import { requireLaunchable, requireType } from '../../plan/features.ts';
import { defineFlags, kernelSource } from '../../plan/source.ts';
import { guessedSpeeds } from '../../plan/speeds.ts';
import type { ArraySpec, Checked, DeviceArrays, Estimate, Recipe, Workload } from '../../plan/workload.ts';
import { speedAnswer } from '../../present/answers/speed.ts';
import { hasEmulated, mayRunOnCpu, suitsLargeArrays } from '../defaults.ts';
import { checkAgainst, hostCopy, sharedReference, type Computation } from '../reference.ts';
import { lineWriter, STYLE_DEFAULTS, styleOf } from './generate/style.ts';
import { fftInfo, type FftParams } from './info.ts';
import { passesOf, passKernel, routeOf } from './passes.ts';
import { transformStages } from './reference.ts';
import { rootsArray } from './roots.ts';

/** The float64 reference of this many points takes 4 GiB on the host. */
const MAX_POINTS = 2 ** 28;

/** 1.1e-6 for float. Errors grow as the root of the number of stages; the longest transforms reach a quarter. */
const TOLERANCE_IN_ROUNDINGS = 18;

const INPUT = signedNoise(3);

function sizesFor(devices: Device[]): AxisValues[string] {
  if (hasEmulated(devices)) return ['32x32x32', '256x128', 2 ** 15];
  return suitsLargeArrays(devices, 2 ** 27)
    ? ['256x256x256', '4096x4096', 2 ** 24]
    : ['128x128x128', '2048x1024', 2 ** 21];
}

function defaults(devices: Device[], quick: boolean): AxisValues {
  const hasCpu = mayRunOnCpu(devices);
  const sizes = sizesFor(devices);
  return {
    ...STYLE_DEFAULTS,
    size: quick ? sizes.slice(0, 1) : sizes,
    batch: [1],
    type: quick || !hasCpu ? ['float'] : ['float', 'double'],
    direction: ['forward'],
    width: hasCpu ? [1, 'auto'] : ['auto'],
    radix: hasCpu ? ['auto'] : ['auto', 16],
  };
}

function validate({ size }: Params): void {
  requirePowersOfTwo('size', size);
}

function estimate(params: Params, device: Device): Estimate {
  const points = product(shapeOf(params.size)) * Number(params.batch);
  const sample = (points * (device.kind === 'cpu' ? 200 : 50)) / guessedSpeeds(device).bytesPerSecond;
  return { sample, data: points * 20e-9, reference: points * 90e-9, build: device.kind === 'cpu' ? 3 : 5 };
}

function expectedOf({ size, batch, type, direction }: FftParams, meanwhile?: () => void): Float64Array {
  const make = (): Computation => {
    const { values, stages } = hostCopy(INPUT, type, 2 * product(shapeOf(size)) * batch);
    return { values, stages: [...stages, ...transformStages(values, shapeOf(size), direction === 'inverse')] };
  };
  return sharedReference(['fft', size, batch, type, direction], make, meanwhile);
}

function check(arrays: DeviceArrays, params: FftParams): Checked {
  const tolerance = TOLERANCE_IN_ROUNDINGS * UNIT_ROUNDOFF[params.type];
  return { metrics: { rmsError: checkAgainst(arrays, 'output', expectedOf(params), tolerance) } };
}

function prepare(given: Params, device: Device): Recipe {
  const params = given as FftParams;
  const { batch, type } = params;
  const size = shapeOf(params.size);
  const points = product(size);
  requireType(type, device);
  if (points * batch > MAX_POINTS) throw new Unsupported('A case holds at most 2^28 points, batch included.');

  const style = styleOf(params, device);
  const passes = passesOf(size, batch, style, params.radix);
  while (passes.some(({ count }) => count % style.lanes !== 0)) style.lanes /= 2;
  const writers = passes.map((pass) => lineWriter(pass, style));
  const isInverse = params.direction === 'inverse';
  const kernels = passes.map((pass, at) =>
    passKernel(`pass${at + 1}`, pass, writers[at], style.lanes, {
      swapsIn: isInverse && at === 0,
      swapsOut: isInverse && at === passes.length - 1,
      scale: 1 / points,
    }),
  );
  const route = routeOf(passes, 'input', 'output', 'scratch');
  const steps = route.map((arrays, at) => ({
    kernel: `pass${at + 1}`,
    args: [...arrays, 'roots'],
    ...writers[at].launch(passes[at].count),
  }));

  const signal = { type, shape: [...(batch > 1 ? [batch] : []), ...size.toReversed(), 2], isComplex: true };
  const arrays: Record<string, ArraySpec> = {
    input: { ...signal, use: 'in', fill: INPUT },
    output: { ...signal, use: 'out' },
    roots: rootsArray(type),
  };
  if (route.flat().includes('scratch')) arrays.scratch = { ...signal, use: 'scratch' };
  const isNarrowed = params.width !== 'auto' && style.lanes < params.width;

  return {
    source:
      kernelSource('complex.cl', 'fft/cache.cl', 'fft/butterflies.cl') +
      generated([...new Set(writers.flatMap(({ helpers }) => helpers))], kernels),
    options: defineFlags({ DOUBLE: type === 'double', LANES: style.lanes }),
    early: { arrays, computeReference: (meanwhile) => expectedOf(params, meanwhile) },
    plan(built) {
      requireLaunchable(steps, built);
      return {
        arrays,
        steps,
        bytes: 2 * points * batch * 2 * elementBytes(type),
        flops: 5 * points * Math.log2(points) * batch,
        notes: isNarrowed ? [`The lines do not fill ${params.width} lanes, so it ran with ${style.lanes}.`] : [],
        check: (device) => check(device, params),
      };
    },
  };
}

const study: Study = {
  answers: (cases, workload) => [speedAnswer(workload, cases)],
  headlines: [{ label: 'FFT', detail: ['size'] }],
};

export const fft: Workload = { info: fftInfo, defaults, validate, estimate, prepare, study };
