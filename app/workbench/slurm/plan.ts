import { resolve } from 'node:path';
import { BACKENDS } from '../../backends/registry.ts';
import { DEFAULT_API, type Device } from '../../model/devices/device.ts';
import type { SlurmSettings } from '../../model/devices/slurm.ts';
import { InputError } from '../../model/errors.ts';
import type { Edits } from '../../model/experiments/experiment.ts';
import { hint } from '../../model/hint.ts';
import { OPTIONAL_READINGS } from '../../model/results/readings.ts';
import type { RunRequest } from '../../model/results/run.ts';
import { planRun, validateRequest, type PlannedCase, type RunPlan } from '../schedule/planning.ts';
import { problemKey } from '../schedule/problems.ts';
import { shardsOf } from './sharding.ts';

/** Only the default API runs on CPUs. */
const meansGpu = (choice: string): boolean =>
  ['gpu', ...BACKENDS.map(({ api }) => api)].some(
    (word) => word !== DEFAULT_API && choice.toLowerCase().includes(word),
  );

export interface BatchPlan extends RunPlan {
  settings: SlurmSettings;
  shards: PlannedCase[][];
}

const GIB = 2 ** 30;

/** Default sizes follow from a device. They are fixed now for a typical one, so that all nodes measure one sweep. */
function typicalDevice(kind: 'gpu' | 'cpu'): Device {
  const names = { id: kind, name: kind, vendor: '', platform: '', driver: '', version: '' };
  return {
    ...names,
    api: DEFAULT_API,
    abilities: kind === 'gpu' ? OPTIONAL_READINGS.map(({ needs }) => needs) : [],
    kind,
    computeUnits: kind === 'gpu' ? 80 : 16,
    clockMhz: 2000,
    memoryBytes: 16 * GIB,
    maxAllocationBytes: 4 * GIB,
    cacheBytes: GIB / 16,
    localMemoryBytes: 48 * 1024,
    constantMemoryBytes: 64 * 1024,
    maxGroupSize: 1024,
    maxGroupShape: [1024, 1024, 64],
    fp64: true,
    fp16: false,
    images: { max2d: [16_384, 16_384], max3d: [2048, 2048, 2048], writes3d: true },
    extensions: [],
  };
}

/** sbatch would take any word that is not an option for the script to run. */
export function requireOptions(sbatch: string[] = []): void {
  const stray = sbatch.find((word) => !/^-(-?[a-zA-Z]|-)./s.test(word) || word.startsWith('--wrap'));
  if (stray) throw new InputError(`"${stray}" cannot go to sbatch. Give one option as one word, such as --mem=8G.`);
  const unfit = sbatch.find((word) => word === '--quiet' || word === '--wait');
  if (unfit) throw new InputError(`${unfit} cannot go to sbatch, which must answer at once with the job's id.`);
}

function requireValid({ tuning, devices }: RunRequest, { host, folder, sbatch }: SlurmSettings): void {
  if (tuning) throw new InputError('A tuning cannot go through Slurm: each of its cases follows from those before.');
  if (host && folder)
    throw new InputError(
      `A host's runs go in its own folder. Add ${host} again with ${hint('--folder', 'another folder')} to change it.`,
    );
  const remote = devices.find((choice) => choice.includes('@'));
  if (remote)
    throw new InputError(`With Slurm, each node chooses among its own devices, so leave the host out of "${remote}".`);
  requireOptions(sbatch);
}

export function planBatch(request: RunRequest, given: SlurmSettings, edits?: Edits): BatchPlan {
  validateRequest(request, edits);
  requireValid(request, given);
  const settings = { ...given, ...(given.folder && { folder: resolve(given.folder) }) };
  const asksForGpu = [settings.gres ?? '', ...(settings.sbatch ?? [])].some((word) =>
    /^(-G|--gpus|(--gres=)?(.*,)?gpu\b)/.test(word),
  );
  // A GPU node's CPU runtime is seldom what its job is for.
  const devices = request.devices.length === 0 && asksForGpu ? ['gpu'] : request.devices;
  const device = typicalDevice(asksForGpu || devices.some(meansGpu) ? 'gpu' : 'cpu');
  const target = { device, runtime: { api: device.api, library: null, origin: '' }, identity: '' };

  const plan = planRun({ ...request, devices: [] }, { targets: [target], problems: [] }, edits);
  const problems = Map.groupBy(plan.cases, (planned) => planned.workload.info.id + problemKey(planned));
  return {
    ...plan,
    request: { ...plan.request, devices, slurm: settings },
    targets: [],
    settings,
    shards: shardsOf([...problems.values()], settings.shards ?? 1),
  };
}
