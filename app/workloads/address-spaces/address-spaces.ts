import { stream } from '../stream/stream.ts';
import type { Workload } from '../workload.ts';

export const addressSpaces: Workload = { ...stream, info: { ...stream.info, id: 'address-spaces' } };
