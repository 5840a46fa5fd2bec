import { stream } from '../stream/stream.ts';
import type { Workload } from '../workload.ts';

export const photon: Workload = { ...stream, info: { ...stream.info, id: 'photon' } };
