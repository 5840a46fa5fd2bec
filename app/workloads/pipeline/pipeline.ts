import { stream } from '../stream/stream.ts';
import type { Workload } from '../workload.ts';

export const pipeline: Workload = { ...stream, info: { ...stream.info, id: 'pipeline' } };
