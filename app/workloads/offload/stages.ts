// What `offload` puts in its results, and its study reads.
import type { Metric } from '../../model/workloads/workload.ts';
import { observed } from '../../plan/metrics.ts';

export type Method = 'host' | 'pageable' | 'pinned' | 'mapped' | 'overlapped' | 'resident';

export const STAGES = ['upload', 'kernel', 'download'] as const;
export type Stage = (typeof STAGES)[number];

const stageTime = (stage: Stage, label: string): Metric => observed(`${stage}Microseconds`, label, 'µs');
const linkRate = (stage: Stage, label: string): Metric => observed(`${stage}GbPerSecond`, label, 'GB/s', 'higher');

export const STAGE_TIMES: Record<Stage, Metric> = {
  upload: stageTime('upload', 'Upload'),
  kernel: stageTime('kernel', 'Kernel'),
  download: stageTime('download', 'Download'),
};
export const LINK_RATES = {
  upload: linkRate('upload', 'Upload rate'),
  download: linkRate('download', 'Download rate'),
};

export const ZERO_COPY = 'zero-copy';
export const ZERO_COPY_NOTE =
  'Zero-copy: the kernel works in host memory and the map moves nothing, so it has no bandwidth.';
