import { existsSync } from 'node:fs';
import { loadBackend } from '../../app/backends/load.ts';
import { Engine } from '../../app/engine/engine.ts';
import { allowThreads } from '../../app/system/threads.ts';
import { takeInventory } from '../../app/workbench/devices/inventory.ts';
import { selectTargets } from '../../app/workbench/devices/selection.ts';
import { findWorkload } from '../../app/workloads/index.ts';

allowThreads();

export const inventory = await takeInventory();
export const [cpu] = selectTargets(inventory, ['pocl']);
export const gpu = inventory.targets.find(({ device }) => device.kind === 'gpu');
/** The flags for every GPU under every API that it has. */
export const everyGpu = inventory.targets
  .filter(({ device }) => device.kind === 'gpu')
  .flatMap(({ device }) => ['--device', device.id]);
export const oclgrindLibrary = ['/usr/lib/oclgrind', '/usr/lib', '/usr/local/lib']
  .map((folder) => `${folder}/liboclgrind-rt-icd.so`)
  .find((path) => existsSync(path));

const backends = new Map();

export function openSession({ runtime, identity } = cpu) {
  if (!backends.has(runtime.library)) backends.set(runtime.library, loadBackend(runtime));
  return backends.get(runtime.library).open(identity);
}

let engine;

/** One checked round of a case in this process, with its source edited. Throws what the engine throws. */
export function runCase(workload, chosen, { edit, ...settings } = {}) {
  engine ??= new Engine(openSession(), cpu.device);
  const defaults = Object.entries(findWorkload(workload).defaults([cpu.device], true));
  const params = { ...Object.fromEntries(defaults.map(([axis, [first]]) => [axis, first])), ...chosen };
  const { source } = findWorkload(workload).prepare(params, cpu.device);
  if (edit && edit(source) === source) throw new Error('The edit changes nothing.');
  const order = { ...cpu, workload, params, source: edit ? edit(source) : source, settled: null, clock: 'device' };
  const facts = {};
  const round = engine.runRound(
    { flushCache: false, roundSeconds: 0.001, saveOutputsTo: null, ...order, ...settings },
    (learnt) => Object.assign(facts, learnt),
  );
  return { ...facts, ...round, checked: facts.checkedAgainst !== 'nothing' };
}
