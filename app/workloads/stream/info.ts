import type { Real } from '../../arrays/elements.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { problem, variant } from '../../plan/axes.ts';
import { BANDWIDTH, FLOP_RATE, MAX_ERROR } from '../../plan/metrics.ts';
import { OPERATIONS } from './operations.ts';

export type Layout = 'buffer' | 'buffer2d' | 'image2d' | 'image3d';

export type StreamParams = {
  op: keyof typeof OPERATIONS | 'dot';
  type: Real;
  n: number;
  layout: Layout;
  width: number;
  access?: 'pointer' | 'vloadn';
  store?: 'plain' | 'streaming';
  group: string | number;
  items: 'auto' | number;
};

export const streamInfo: WorkloadInfo = {
  id: 'stream',
  title: 'Stream',
  topic: 'memory',
  question: 'Buffer or image? float or float4? 1-D or 2-D?',
  description: 'The simplest kernels, limited by memory alone, written in each of the usual ways.',
  metrics: [BANDWIDTH, FLOP_RATE, MAX_ERROR],
  axes: [
    problem(
      'op',
      'Operation',
      'copy: c = a. scale: c = s·a. add: c = a + b. triad: c = a + s·b. axpy: b = s·a + b. dot: Σ a·b.',
      { choices: [...Object.keys(OPERATIONS), 'dot'] },
    ),
    problem('type', 'Type', 'Images hold each double as two 32-bit channels.', { choices: ['float', 'double'] }),
    problem('n', 'Elements', 'Scalars in each array. The default is well past the cache.', {
      kind: 'integer',
      choices: [2 ** 16, 2 ** 18, 2 ** 20, 2 ** 22, 2 ** 24, 2 ** 26],
      min: 1,
      max: 2 ** 48,
      isSize: true,
    }),
    variant(
      'layout',
      'Layout',
      'buffer2d is Brook-style: a buffer, with one work-item for each element of a 2-D domain.',
      { choices: ['buffer', 'buffer2d', 'image2d', 'image3d'] },
    ),
    variant('width', 'Vector width', 'Scalars in each element: 4 makes float4.', { choices: [1, 2, 4, 8, 16] }),
    variant('access', 'Access', 'Through a vector pointer, or with vloadn and vstoren on a scalar pointer.', {
      choices: ['pointer', 'vloadn'],
      only: { layout: ['buffer', 'buffer2d'] },
    }),
    variant(
      'store',
      'Stores',
      'Streaming (non-temporal) stores bypass the cache, so a CPU need not read a line before writing it.',
      { choices: ['plain', 'streaming'], only: { op: Object.keys(OPERATIONS), access: ['pointer'] } },
    ),
    variant(
      'group',
      'Work-group',
      'A shape such as 256 or 16x16. With auto Weir chooses, with driver the driver does.',
      { kind: 'shape', choices: ['auto', 'driver', 64, 256, 1024, '16x16', '32x8', '8x8x4'], min: 1, max: 65536 },
    ),
    variant('items', 'Work per item', 'Elements that each work-item handles.', {
      kind: 'integer',
      choices: ['auto', 1, 2, 4, 8, 16],
      min: 1,
      max: 4096,
    }),
  ],
};
