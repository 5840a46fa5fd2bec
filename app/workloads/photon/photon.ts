import type { Device } from '../../model/devices/device.ts';
import { WrongResult } from '../../model/errors.ts';
import { formatCount, formatNumber, formatSeconds } from '../../model/format.ts';
import type { AxisValues, Params } from '../../model/workloads/workload.ts';
import { requireLaunchable } from '../../plan/features.ts';
import { clampGroup } from '../../plan/groups.ts';
import { fastUnitsOf } from '../../plan/speeds.ts';
import type {
  CaseDevice,
  DeviceArrays,
  Estimate,
  Output,
  Plan,
  Recipe,
  Simulated,
  Workload,
} from '../../plan/workload.ts';
import { versus } from '../../present/answers/contrast.ts';
import { inPhase } from '../../system/phases.ts';
import { hasEmulated, mayRunOnCpu } from '../defaults.ts';
import { checkSums } from './check.ts';
import { fluenceOf, outputOf, slicesOf } from './fluence.ts';
import { photonInfo, type PhotonParams } from './info.ts';
import { arraysOf, commandsFor, programFor, type Setup } from './program.ts';
import { referenceFor } from './reference.ts';
import { sceneOf, SLAB_THICKNESS } from './scene.ts';
import { shapeFor } from './shape.ts';
import { FATES, readSums, type Sums } from './sums.ts';

/** Steps on one compute unit in a timed sample: enough that idle lanes at its start and end matter little. */
const SAMPLE_STEPS = { cpu: 2 ** 22, gpu: 2 ** 26 };
/** Where the sample's time is scaled up this far, a note also gives the measured time of the full run. */
const FAR_BEYOND_SAMPLE = 10;
const TYPICAL_STEPS = 200;
const WEAK = 'The logistic lattice is a weak generator, which biases long runs.';

function defaults(devices: Device[], quick: boolean): AxisValues {
  const hasCpu = mayRunOnCpu(devices);
  return {
    ...Object.fromEntries(photonInfo.axes.map(({ id, choices }) => [id, [choices[0]]])),
    scene: ['cube60b'],
    photons: [hasEmulated(devices) ? 1e4 : hasCpu ? 1e5 : quick ? 1e7 : 1e8],
    thickness: [SLAB_THICKNESS],
    // An emulator takes a minute to compile a packet.
    vector: hasEmulated(devices)
      ? ['scalar', 'float4']
      : ['scalar', ...(quick ? [] : ['float4']), hasCpu ? 'packet8' : 'packet4'],
    math: quick ? ['plain'] : ['plain', 'native'],
  };
}

function estimate(params: Params, device: Device): Estimate {
  const seconds =
    (Number(params.photons) * TYPICAL_STEPS * (device.kind === 'cpu' ? 10e-9 : 1.2e-9)) / fastUnitsOf(device);
  return { sample: Math.min(seconds, 0.2), data: 0.05, reference: 1, once: seconds, build: 4 };
}

/** All the photons or, if that takes long, a round number of them that runs in a fraction of a second. */
function photonsInSample({ params, reference }: Setup, device: Device): number {
  const fitting = (SAMPLE_STEPS[device.kind === 'cpu' ? 'cpu' : 'gpu'] * fastUnitsOf(device)) / reference.steps.mean;
  return params.photons <= 2 * fitting ? params.photons : Math.ceil(Number(fitting.toPrecision(1)));
}

function cautionsOf({ params, shape, reference: { steps } }: Setup): string[] {
  // With fewer, much of the time goes to the last few photons, while most lanes idle.
  const enough = 10 ** Math.ceil(Math.log10((2 * shape.lanes * shape.items * steps.largest) / steps.mean));
  return [
    ...(params.generator === 'lattice' ? [WEAK] : []),
    ...(params.photons < enough
      ? [`So few photons leave this device partly idle. Use ${formatCount(enough)} or more.`]
      : []),
  ];
}

function checked(arrays: DeviceArrays, setup: Setup, photons: number): Sums & { metrics: Record<string, number> } {
  const sums = readSums(arrays, setup.scene, setup.reference, photons);
  try {
    return { ...sums, metrics: checkSums(sums, setup, photons) };
  } catch (error) {
    if (error instanceof WrongResult && setup.params.generator === 'lattice') error.message += ` ${WEAK}`;
    throw error;
  }
}

function outputsOf({ fractions, tracks }: Pick<Sums, 'fractions' | 'tracks'>, { scene }: Setup): Output[] {
  return [
    outputOf('fractions', { shape: [FATES.length], values: Float64Array.from(FATES, (fate) => fractions[fate]) }),
    ...(tracks ? [outputOf('fluence', fluenceOf(tracks, scene))] : []),
  ];
}

/** The answers are always those of all the photons. Where the sample was all of them, it is not run again. */
function simulate(device: CaseDevice, setup: Setup, sampled: number): Simulated {
  const { params, scene, reference } = setup;
  const notes: string[] = [];
  if (sampled < params.photons) {
    const started = performance.now();
    device.run(commandsFor(setup, params.photons));
    const seconds = formatSeconds((performance.now() - started) / 1000);
    notes.push(
      `All ${formatCount(params.photons)} photons ran once. The time is scaled up from whole simulations of ${formatCount(sampled)}.`,
    );
    if (params.photons >= FAR_BEYOND_SAMPLE * sampled) notes.push(`The full run took ${seconds} by the host's clock.`);
  }
  const { metrics, fractions, tracks } = checked(device, setup, params.photons);
  if (metrics.referenceError === undefined) {
    notes.push(
      `Nothing is published for this problem. It was checked against ${formatCount(reference.photons)} photons simulated on the host.`,
    );
  }
  if (fractions.stopped > 0) {
    notes.push(
      `Photons still inside after ${formatCount(scene.life)} steps were stopped, with ${formatNumber(100 * fractions.stopped)} % of the weight.`,
    );
  }
  const figures = tracks ? slicesOf(fluenceOf(tracks, scene), scene) : [];
  return { metrics, notes, figures, outputs: outputsOf({ fractions, tracks }, setup) };
}

function prepare(params: PhotonParams, device: Device): Recipe {
  const scene = sceneOf(params);
  const shape = shapeFor(params, device);
  return {
    ...programFor(params, scene, shape, device),
    plan(built): Plan {
      const [group] =
        params.group === 'auto' ? clampGroup([shape.group], built.maxGroupSize('transport'), device) : [shape.group];
      const setup = {
        params,
        scene,
        shape: { ...shape, group },
        reference: inPhase('checking', () => referenceFor(scene, params.photons)),
      };
      const sampled = photonsInSample(setup, device);
      const steps = commandsFor(setup, sampled);
      requireLaunchable(
        steps.filter((step) => step.do === undefined),
        built,
      );
      return {
        arrays: arraysOf(setup),
        steps,
        repeats: sampled / params.photons,
        ignoresCache: true,
        rates: { photonsPerMs: params.photons / 1000 },
        notes: cautionsOf(setup),
        check: (arrays) => ({ metrics: checked(arrays, setup, sampled).metrics }),
        outputs: (arrays) => outputsOf(readSums(arrays, scene, setup.reference, sampled), setup),
        simulate: (arrays) => simulate(arrays, setup, sampled),
      };
    },
  };
}

export const photon: Workload = {
  info: photonInfo,
  defaults,
  estimate,
  prepare: (params, device) => prepare(params as PhotonParams, device),
  study: {
    comparesEveryDevice: true,
    hasFigures: true,
    answers: (cases, workload) =>
      versus(
        workload,
        cases,
        [{ plural: 'vector types' }, { vector: ['float4', 'packet4', 'packet8', 'packet16'] }],
        [{ plural: 'scalars' }, { vector: 'scalar' }],
      ),
    headlines: [{ label: 'Photons', detail: ['scene'] }],
  },
};
