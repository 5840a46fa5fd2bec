import { isDeepStrictEqual } from 'node:util';
import { Experiment } from '../experiment/experiment.ts';
import { Files } from '../experiment/file/files.ts';
import type { Workload } from '../plan/workload.ts';
import { findWorkload } from '../workloads/index.ts';
import type { RoundRequest } from './protocol.ts';

/** Kept between rounds, with the data files that it has read. */
let last: Experiment | undefined;

export function workloadOf({ workload, snapshot }: Pick<RoundRequest, 'workload' | 'snapshot'>): Workload {
  if (!snapshot) return findWorkload(workload);
  if (!last || !isDeepStrictEqual(last.snapshot, snapshot)) last = new Experiment(new Files(snapshot, null));
  return last;
}
