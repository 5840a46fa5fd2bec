import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { problem, variant } from '../../plan/axes.ts';
import { rate } from '../../plan/metrics.ts';
import { LINK_RATES, STAGE_TIMES, type Method } from './stages.ts';

export type OffloadParams = { n: number; method: Method; chunks?: number };

export const METHODS: Method[] = ['host', 'pageable', 'pinned', 'mapped', 'overlapped', 'resident'];

export const ELEMENT_RATE = rate('gelementsPerSecond', 'Sums', 'G/s');

export const offloadInfo: WorkloadInfo = {
  id: 'offload',
  title: 'Offload',
  topic: 'limits',
  question: 'When does it pay to copy data to the device?',
  description:
    'Upload, kernel and download of c = a + b against size, for each kind of host memory, beside a plain loop.',
  metrics: [ELEMENT_RATE, ...Object.values(STAGE_TIMES), ...Object.values(LINK_RATES)],
  axes: [
    problem('n', 'Elements', 'Floats in each of the three vectors.', {
      kind: 'integer',
      choices: [10, 12, 14, 16, 18, 20, 22, 24, 26].map((power) => 2 ** power),
      min: 1,
      max: 2 ** 30,
      isSize: true,
    }),
    variant(
      'method',
      'Method',
      'A loop on one host core; copies from and to pageable or pinned memory; a map; pinned chunks overlapped on two ' +
        'queues; or the kernel alone, on data that is resident on the device.',
      { choices: METHODS },
    ),
    variant(
      'chunks',
      'Chunks',
      'Pieces of the vectors. One is uploaded while the one before it is added and downloaded.',
      { kind: 'integer', choices: [2, 4, 8, 16], min: 1, max: 32, only: { method: ['overlapped'] }, isAdvanced: true },
    ),
  ],
};
