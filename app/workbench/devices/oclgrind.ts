import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import type { Runtime } from '../../backends/backend.ts';
import { diagnosticsOfLog, diagnosticsOfOclgrind } from '../../experiment/check/diagnostics.ts';
import { smallCase } from '../../experiment/check/small-case.ts';
import type { Experiment } from '../../experiment/experiment.ts';
import { DEFAULT_API } from '../../model/devices/device.ts';
import { InputError } from '../../model/errors.ts';
import type { SimulationReport } from '../../model/experiments/experiment.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../../model/results/run.ts';
import type { AxisValues } from '../../model/workloads/workload.ts';
import { DeviceProcess } from './device-process.ts';

export interface SimulationOptions {
  timeoutSeconds?: number;
  signal?: AbortSignal;
}

const MAX_OUTPUT = 2 ** 22;
const LIBRARIES = ['lib/oclgrind', 'lib', 'lib64'].flatMap((folder) =>
  ['so', 'dylib'].map((ending) => `${folder}/liboclgrind-rt-icd.${ending}`),
);

/** Its library lies beside its command, and is seldom registered as a runtime. */
export function findOclgrind(): Runtime | null {
  const commands = which.sync('oclgrind', { all: true, nothrow: true }) ?? [];
  const library = commands.flatMap((path) => LIBRARIES.map((name) => join(path, '../..', name))).find(existsSync);
  return library ? { api: DEFAULT_API, library, origin: 'Oclgrind' } : null;
}

export async function simulate(
  experiment: Experiment,
  chosen: AxisValues,
  options: SimulationOptions = {},
): Promise<SimulationReport> {
  const { params, isSampled, notes } = smallCase(experiment, chosen);
  const runtime = findOclgrind();
  if (!runtime) throw new InputError('Oclgrind is not installed. On Debian and Ubuntu: sudo apt install oclgrind');
  const { snapshot, info } = experiment;
  const limits = { timeoutSeconds: options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS, signal: options.signal };
  const child = new DeviceProcess({
    OCLGRIND_DATA_RACES: '1',
    OCLGRIND_QUICK: isSampled ? '1' : '0',
    OCLGRIND_LOCAL_MEM_SIZE: String(2 ** 16),
    OCLGRIND_GLOBAL_MEM_SIZE: String(2 ** 30),
  });
  let [output, buildLog] = ['', ''];
  let source: string;
  let failure: string | null;
  try {
    const listed = await child.ask({ type: 'list', runtime }, limits);
    if (listed.type !== 'devices')
      throw new InputError(`Oclgrind did not start. ${listed.type === 'failure' ? listed.message : ''}`);
    const [{ identity, ...found }] = listed.devices;
    const device = { ...found, id: 'oclgrind' };
    ({ source } = experiment.buildOf(params, device));
    const unused = { flushCache: false, roundSeconds: 0, clock: null, settled: null, saveOutputsTo: null };
    const request = { ...unused, runtime, identity, device, workload: info.id, snapshot, params, source };
    const reply = await child.ask({ type: 'simulate', ...request }, limits, {
      onFacts: (facts) => (buildLog = facts.buildLog ?? buildLog),
      onOutput: (text) => (output += output.length < MAX_OUTPUT ? text : ''),
    });
    failure = reply.type === 'failure' ? reply.message : null;
  } finally {
    await child.stop();
  }
  // It goes on after an instruction that it cannot simulate, and a clean report would then be false.
  failure ??= /OCLGRIND FATAL ERROR.*\n(.*)/.exec(output)?.[1] ?? null;
  const diagnostics = [
    ...diagnosticsOfLog(buildLog, snapshot.file),
    ...diagnosticsOfOclgrind(output, source, snapshot.file),
  ];
  return { params, diagnostics, notes, failure };
}
