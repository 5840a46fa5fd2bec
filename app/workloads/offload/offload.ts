import { stream } from '../stream/stream.ts';
import type { Workload } from '../workload.ts';

export const offload: Workload = { ...stream, info: { ...stream.info, id: 'offload' } };
