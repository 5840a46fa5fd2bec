import { stream } from '../stream/stream.ts';
import type { Workload } from '../workload.ts';

export const peak: Workload = { ...stream, info: { ...stream.info, id: 'peak' } };
