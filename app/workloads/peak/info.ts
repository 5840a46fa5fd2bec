import { ARITHMETIC_TESTS, INTEGER_RATE_ID, PEAK_TESTS, type PeakTest } from '../../model/devices/ceilings.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { BANDWIDTH, FLOP_RATE } from '../../plan/metrics.ts';

/** An axis that does not apply to the test is absent. */
export type PeakParams = { test: PeakTest; width: number; size: 'auto' | number };

export const peakInfo: WorkloadInfo = {
  id: 'peak',
  title: 'Peak',
  question: 'How far am I from the limit?',
  description: 'The most arithmetic and bandwidth that a device gives. Other results then show their share of it.',
  metrics: [
    FLOP_RATE,
    { id: INTEGER_RATE_ID, label: 'Integer arithmetic', unit: 'GIOP/s', better: 'higher', isRate: true },
    BANDWIDTH,
  ],
  axes: [
    {
      id: 'test',
      label: 'Test',
      description:
        'fp32 to int32: multiply-adds, each two operations. global, cache, local and image: reads. ' +
        'triad: two reads and a write. launch: enqueue and wait. enqueue: one of many launches in a row.',
      role: 'problem',
      kind: 'choice',
      choices: [...PEAK_TESTS],
    },
    {
      id: 'width',
      label: 'Vector width',
      description: 'Scalars in each element: 4 makes float4.',
      role: 'variant',
      kind: 'choice',
      choices: [1, 2, 4, 8, 16],
      only: { test: [...ARITHMETIC_TESTS, 'global', 'cache', 'local'] },
    },
    {
      id: 'size',
      label: 'Working set',
      description: 'Bytes to read, rounded up to whole tiles. Only auto, which suits the test, counts as a ceiling.',
      role: 'problem',
      kind: 'integer',
      choices: ['auto', 2 ** 20, 2 ** 22, 2 ** 24, 2 ** 26, 2 ** 28],
      min: 2 ** 18,
      max: 2 ** 36,
      unit: 'B',
      isAdvanced: true,
      only: { test: ['global', 'triad', 'cache', 'image'] },
    },
  ],
};
