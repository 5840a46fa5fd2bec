import { stream } from '../stream/stream.ts';
import type { Workload } from '../workload.ts';

export const access: Workload = { ...stream, info: { ...stream.info, id: 'access' } };
