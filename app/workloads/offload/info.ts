import type { Metric, WorkloadInfo } from '../../model/workload.ts';

export type Method = 'host' | 'pageable' | 'pinned' | 'mapped' | 'overlapped' | 'resident';

export type OffloadParams = { n: number; method: Method; chunks?: number };

export const METHODS: Method[] = ['host', 'pageable', 'pinned', 'mapped', 'overlapped', 'resident'];

export const ELEMENT_RATE: Metric = {
  id: 'gelementsPerSecond',
  label: 'Sums',
  unit: 'G/s',
  better: 'higher',
  isRate: true,
};

export const STAGES = ['upload', 'kernel', 'download'] as const;
export type Stage = (typeof STAGES)[number];

const stageTime = (stage: Stage, label: string): Metric => ({
  id: `${stage}Microseconds`,
  label,
  unit: 'µs',
  better: 'neither',
  isRate: false,
});
const linkRate = (stage: Stage, label: string): Metric => ({
  id: `${stage}GbPerSecond`,
  label,
  unit: 'GB/s',
  better: 'higher',
  isRate: false,
});

export const STAGE_TIMES: Record<Stage, Metric> = {
  upload: stageTime('upload', 'Upload'),
  kernel: stageTime('kernel', 'Kernel'),
  download: stageTime('download', 'Download'),
};
export const LINK_RATES = {
  upload: linkRate('upload', 'Upload rate'),
  download: linkRate('download', 'Download rate'),
};

export const ZERO_COPY_NOTE =
  'Zero-copy: the kernel works in host memory and the map moves nothing, so it has no bandwidth.';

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
