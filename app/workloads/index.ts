import { unknownName } from '../model/errors.ts';
import { SURVEY } from '../model/workloads/survey.ts';
import type { Workload } from '../plan/workload.ts';
import { access } from './access/access.ts';
import { addressSpaces } from './address-spaces/address-spaces.ts';
import { becLocal } from './bec/bec-local.ts';
import { bec } from './bec/bec.ts';
import { fft } from './fft/fft.ts';
import { offload } from './offload/offload.ts';
import { peak } from './peak/peak.ts';
import { photon } from './photon/photon.ts';
import { pipeline } from './pipeline/pipeline.ts';
import { stream } from './stream/stream.ts';

/** In the order in which they are listed. The first is the starter suite. */
export const workloads: Workload[] = [
  stream,
  access,
  offload,
  pipeline,
  addressSpaces,
  peak,
  becLocal,
  fft,
  bec,
  photon,
];

export function findWorkload(id: string): Workload {
  const workload = workloads.find(({ info }) => info.id === id);
  if (workload) return workload;
  const ids = workloads.map(({ info }) => info.id);
  throw unknownName('workload', id, [...ids, SURVEY.id]);
}
