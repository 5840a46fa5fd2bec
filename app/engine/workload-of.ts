import { isDeepStrictEqual } from 'node:util';
import { Experiment } from '../experiment/experiment.ts';
import { Files } from '../experiment/files.ts';
import { findWorkload } from '../workloads/index.ts';
import type { Workload } from '../workloads/workload.ts';
import type { Visit } from './protocol.ts';

/** Kept between visits, with the data files that it has read. */
let last: Experiment | undefined;

export function workloadOf({ workload, snapshot }: Visit): Workload {
  if (!snapshot) return findWorkload(workload);
  if (!last || !isDeepStrictEqual(last.snapshot, snapshot)) last = new Experiment(new Files(snapshot, null));
  return last;
}
