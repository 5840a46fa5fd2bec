import { unknownName } from '../model/errors.ts';
import { becLocal } from './bec/bec-local.ts';
import { bec } from './bec/bec.ts';
import { fft } from './fft/fft.ts';
import { stream } from './stream/stream.ts';
import type { Workload } from './workload.ts';

export const workloads: Workload[] = [stream, becLocal, fft, bec];

export function findWorkload(id: string): Workload {
  const workload = workloads.find(({ info }) => info.id === id);
  if (workload) return workload;
  const ids = workloads.map(({ info }) => info.id);
  throw unknownName('workload', id, ids);
}
