import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Runtime } from '../../backends/backend.ts';
import { diagnosticsOfLog } from '../../experiment/check/diagnostics.ts';
import { findingsOf } from '../../experiment/check/memory/findings.ts';
import { LAUNCHES_VARIABLE, readLog, type Log } from '../../experiment/check/memory/log.ts';
import type { smallCase } from '../../experiment/check/small-case.ts';
import type { Experiment } from '../../experiment/experiment.ts';
import type { Compiled } from '../../experiment/language.ts';
import { DEFAULT_API } from '../../model/devices/device.ts';
import { InputError } from '../../model/errors.ts';
import type { SimulationReport } from '../../model/experiments/experiment.ts';
import { formatCount } from '../../model/format.ts';
import { hint } from '../../model/hint.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../../model/results/run.ts';
import { languageOfBuild, OPENCL_C } from '../../plan/language.ts';
import { temporaryFolder } from '../../system/clean-up.ts';
import { findPrograms } from '../../system/programs.ts';
import { DeviceProcess } from './device-process.ts';

export interface SimulationOptions {
  timeoutSeconds?: number;
  signal?: AbortSignal;
}

const LIBRARIES = ['lib/oclgrind', 'lib', 'lib64'].flatMap((folder) =>
  ['so', 'dylib'].map((ending) => `${folder}/liboclgrind-rt-icd.${ending}`),
);

/** Its library lies beside its command, and is seldom registered as a runtime. */
export function findOclgrind(): Runtime | null {
  const commands = findPrograms('oclgrind');
  const library = commands.flatMap((path) => LIBRARIES.map((name) => join(path, '../..', name))).find(existsSync);
  return library ? { api: DEFAULT_API, library, origin: 'Oclgrind' } : null;
}

const textIfAny = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '');

export async function simulate(
  experiment: Experiment,
  { params, isSampled, notes }: ReturnType<typeof smallCase>,
  options: SimulationOptions = {},
): Promise<SimulationReport> {
  const runtime = findOclgrind();
  if (!runtime) {
    const how = hint(': sudo apt install oclgrind', ', its package is named oclgrind.');
    throw new InputError(`Oclgrind is not installed. On Debian and Ubuntu${how}`);
  }
  if (languageOfBuild(experiment.buildOf(params).options) !== OPENCL_C)
    return { params, diagnostics: [], notes: [], failure: 'Oclgrind simulates OpenCL, and cannot run a CUDA kernel.' };
  const { snapshot, info } = experiment;
  const limits = { timeoutSeconds: options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS, signal: options.signal };
  // The log goes to a file. The process's pipes do not block, and Oclgrind writes no more once one has been full.
  const folder = temporaryFolder('check');
  const [logPath, launchesPath] = ['oclgrind.log', 'launches.json'].map((name) => join(folder.path, name));
  const child = new DeviceProcess({
    OCLGRIND_LOG: logPath,
    [LAUNCHES_VARIABLE]: launchesPath,
    OCLGRIND_DATA_RACES: '1',
    // With its usual 1,000, one race in every work-item would hide all later faults.
    OCLGRIND_MAX_ERRORS: '10000',
    OCLGRIND_QUICK: isSampled ? '1' : '0',
    OCLGRIND_LOCAL_MEM_SIZE: String(2 ** 16),
    OCLGRIND_GLOBAL_MEM_SIZE: String(2 ** 30),
  });
  let buildLog = '';
  let log: Log;
  let compiled: Compiled;
  let failure: string | null;
  try {
    const listed = await child.ask({ type: 'list', runtime }, limits);
    if (options.signal?.aborted) return { params, diagnostics: [], notes, failure: 'Cancelled.' };
    if (listed.type !== 'devices')
      throw new InputError(`Oclgrind did not start. ${listed.type === 'failure' ? listed.message : ''}`);
    const [{ identity, ...found }] = listed.devices;
    const device = { ...found, id: 'oclgrind' };
    compiled = experiment.buildOf(params, device);
    const { source } = compiled;
    const unused = { flushCache: false, roundSeconds: 0, clock: null, settled: null, saveOutputsTo: null };
    const request = { ...unused, runtime, identity, device, workload: info.id, snapshot, params, source };
    const reply = await child.ask({ type: 'simulate', ...request }, limits, {
      onFacts: (facts) => (buildLog = facts.buildLog ?? buildLog),
    });
    failure = reply.type === 'failure' ? reply.message : null;
  } finally {
    await child.stop();
    log = readLog(textIfAny(logPath), textIfAny(launchesPath));
    folder.remove();
  }
  if (log.stoppedAfter)
    notes.push(`Oclgrind stops after ${formatCount(log.stoppedAfter)} faults. Check again once these are mended.`);
  const diagnostics = [...diagnosticsOfLog(buildLog, snapshot.file), ...findingsOf(log, compiled, snapshot.file)];
  return { params, diagnostics, notes, failure: log.fatalError ?? failure };
}
