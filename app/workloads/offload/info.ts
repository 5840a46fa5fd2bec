import type { Metric, WorkloadInfo } from '../../model/workloads/workload.ts';
import { LINK_RATES, STAGE_TIMES, type Method } from './stages.ts';

export type OffloadParams = { n: number; method: Method; chunks?: number };

export const METHODS: Method[] = ['host', 'pageable', 'pinned', 'mapped', 'overlapped', 'resident'];

export const ELEMENT_RATE: Metric = {
  id: 'gelementsPerSecond',
  label: 'Sums',
  unit: 'G/s',
  better: 'higher',
  isRate: true,
};

export const offloadInfo: WorkloadInfo = {
  id: 'offload',
  title: 'Offload',
  question: 'Why is my vector add slower on the GPU than on one CPU core?',
  description:
    'Upload, kernel and download of c = a + b against size, for each kind of host memory, beside a plain loop.',
  metrics: [ELEMENT_RATE, ...Object.values(STAGE_TIMES), ...Object.values(LINK_RATES)],
  axes: [
    {
      id: 'n',
      label: 'Elements',
      description: 'Floats in each of the three vectors.',
      role: 'problem',
      kind: 'integer',
      choices: [10, 12, 14, 16, 18, 20, 22, 24, 26].map((power) => 2 ** power),
      min: 1,
      max: 2 ** 30,
      isSize: true,
    },
    {
      id: 'method',
      label: 'Method',
      description:
        'A loop on one host core; copies from and to pageable or pinned memory; a map; pinned chunks overlapped on two ' +
        'queues; or the kernel alone, on data that is resident on the device.',
      role: 'variant',
      kind: 'choice',
      choices: METHODS,
    },
    {
      id: 'chunks',
      label: 'Chunks',
      description: 'Pieces of the vectors. One is uploaded while the one before it is added and downloaded.',
      role: 'variant',
      kind: 'integer',
      choices: [2, 4, 8, 16],
      min: 1,
      max: 32,
      only: { method: ['overlapped'] },
      isAdvanced: true,
    },
  ],
};
