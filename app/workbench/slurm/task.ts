// One task of a job array, on its compute node. It never opens a history.
import { existsSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { workloadOf } from '../../engine/workload-of.ts';
import { describeSetAside, isSetAside } from '../../history/interruptions.ts';
import { HostError } from '../../model/devices/remote.ts';
import { messageOf } from '../../model/errors.ts';
import type { Workload } from '../../plan/workload.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { COPIES_VARIABLE } from '../../system/copies.ts';
import { DeviceProcess, type OpenProcess } from '../devices/device-process.ts';
import { describeHost } from '../devices/host.ts';
import { onHost, takeInventory, type Target } from '../devices/inventory.ts';
import { selectTargets } from '../devices/selection.ts';
import { answering } from '../python/scripts.ts';
import { withMachineFaults } from '../devices/machine-faults.ts';
import { COPIES_FOLDER, decodeShard, encodeShard, ORDER_FILE, resultFile, type Order } from '../remote/slurm-order.ts';
import { Measurement } from '../schedule/measurement.ts';
import { abilityNeededBy } from '../schedule/planning.ts';
import { measureInRounds } from '../schedule/rounds.ts';
import { KeptOutputs } from './kept-outputs.ts';

const MIN_SAVE_GAP_MS = 2000;
/** Saving takes no more than this share of the task's time. */
const SAVING_SHARE = 0.05;

function casesOf({ shards }: Order, shard: number, loaded: Record<string, Workload>, targets: Target[]): Measurement[] {
  return targets
    .flatMap((target) =>
      shards[shard - 1].map(({ workload, params }) => ({ workload: loaded[workload], params, target })),
    )
    .map((planned, index) => new Measurement(planned, index));
}

/** Measures a shard, saving as it goes, so that a task that is killed leaves what it had. True if it got to its end. */
export async function runTask(folder: string, shard: number, signal: AbortSignal): Promise<boolean> {
  const path = join(folder, resultFile(shard));
  // Slurm may start a task again after a node has failed.
  if (existsSync(path) && decodeShard(readFileSync(path))?.isComplete) return true;
  process.env[COPIES_VARIABLE] = join(folder, COPIES_FOLDER);
  const order = JSON.parse(readFileSync(join(folder, ORDER_FILE), 'utf8')) as Order;
  const [node, machine] = [process.env.SLURMD_NODENAME ?? hostname(), describeHost()];
  const kept = new KeptOutputs(folder, shard, order.expected);
  let current: Measurement;
  let targets: Target[] = [];
  let all: Measurement[] = [];
  let [nextSave, lateSave] = [0, undefined as NodeJS.Timeout | undefined];

  function save(error: string | null = null): boolean {
    const started = performance.now();
    clearTimeout(lateSave);
    const isComplete = all.length > 0 && all.every(({ isDone, result }) => isDone && !isSetAside(result));
    const reached = all.filter(({ result }) => result.status !== 'cancelled');
    const results = reached.map(({ result, evidence }) => ({ ...result, evidence }));
    const caseCount = all.length || order.shards[shard - 1].length;
    const [devices, savedAt] = [targets.map(({ device }) => device), new Date().toISOString()];
    const { unjudged } = kept;
    writeFileAtomically(
      path,
      encodeShard({ node, machine, savedAt, isComplete, error, devices, caseCount, results, unjudged }),
    );
    nextSave = started + Math.max(MIN_SAVE_GAP_MS, (performance.now() - started) / SAVING_SHARE);
    return isComplete;
  }

  try {
    const loaded = Object.fromEntries(order.workloads.map((each) => [each.workload, workloadOf(each)]));
    const chosen = selectTargets(await takeInventory(), order.request.devices, abilityNeededBy(Object.values(loaded)));
    targets = chosen.map((each) => onHost(each, node, machine));
    all = casesOf(order, shard, loaded, targets);
  } catch (error) {
    return save(messageOf(error));
  }
  const open: OpenProcess = (env) =>
    answering(withMachineFaults(new DeviceProcess(env)), (question) => kept.answer(question, current));
  try {
    await measureInRounds(
      all,
      { request: order.request, saving: null, signal, launcher: { open, supplyInputs: null } },
      {
        starting: (measurement) => void (current = measurement),
        measured() {
          clearTimeout(lateSave);
          // Between two cases where possible, since saving takes a core.
          if (performance.now() >= nextSave) save();
          else lateSave = setTimeout(save, nextSave - performance.now() + MIN_SAVE_GAP_MS);
        },
      },
    );
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    return save(`On ${node}: ${error.message}`);
  }
  const setAside = all.filter(({ result }) => isSetAside(result));
  return save(setAside.length > 0 ? describeSetAside(setAside.length) : null);
}
