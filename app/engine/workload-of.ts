import { isDeepStrictEqual } from 'node:util';
import { Experiment } from '../experiment/experiment.ts';
import { Files } from '../experiment/file/files.ts';
import type { Device } from '../model/devices/device.ts';
import { withGroupLimit } from '../plan/groups.ts';
import type { Built, Recipe, Snapshot, Workload } from '../plan/workload.ts';
import { findWorkload } from '../workloads/index.ts';
import type { ProgramCache } from './program-cache.ts';
import type { RoundRequest } from './protocol.ts';

/** An experiment and its old version, the last used first. They are kept with the data files that they have read. */
let kept: Experiment[] = [];

function experimentOf(snapshot: Snapshot): Experiment {
  const experiment =
    kept.find((each) => isDeepStrictEqual(each.snapshot, snapshot)) ?? new Experiment(new Files(snapshot, null));
  kept = [...new Set([experiment, ...kept])].slice(0, 2);
  return experiment;
}

export function workloadOf({ workload, snapshot }: Pick<RoundRequest, 'workload' | 'snapshot'>): Workload {
  return snapshot ? experimentOf(snapshot) : findWorkload(workload);
}

export function recipeOf(request: RoundRequest, device: Device, programs: ProgramCache): Recipe {
  const build = (source: string, options: string[]): Built => programs.get(source, options).program;
  const [old, newer] = [request.old, request.newer].map(
    (other) => other && { ...other, workload: experimentOf(other.snapshot), build },
  );
  return workloadOf(request).prepare(request.params, withGroupLimit(device, request.groupLimit), {
    firstVariant: request.firstVariant,
    old,
    newer,
  });
}
