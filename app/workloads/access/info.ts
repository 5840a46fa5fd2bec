import { LAYOUTS, type Layout } from '../../model/workloads/layouts.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { problem, variant } from '../../plan/axes.ts';
import { BANDWIDTH, MAX_ERROR } from '../../plan/metrics.ts';

const PATTERNS = ['stream', 'gather', 'scatter', 'strided', 'random', 'transpose', 'stencil2d', 'stencil3d'] as const;

export const TYPES = {
  float: { real: 'float', lanes: 1 },
  float4: { real: 'float', lanes: 4 },
  double: { real: 'double', lanes: 1 },
  double2: { real: 'double', lanes: 2 },
} as const;

export type AccessParams = {
  pattern: (typeof PATTERNS)[number];
  order?: 'sorted' | 'shuffled';
  stride?: number;
  type: keyof typeof TYPES;
  n: number;
  layout: Layout;
  group: string | number;
};

export const accessInfo: WorkloadInfo = {
  id: 'access',
  title: 'Access patterns',
  topic: 'memory',
  question: 'How much do scattered reads and writes cost?',
  description: 'Gather, scatter, strides, transposes and stencils, in each way of storing a stream.',
  metrics: [BANDWIDTH, MAX_ERROR],
  axes: [
    problem(
      'pattern',
      'Pattern',
      'stream: c[i] = a[i]. gather: c[i] = a[index[i]]. scatter: c[index[i]] = a[i]. strided and random compute ' +
        'where they read. The stencils have 5 and 7 points.',
      { choices: [...PATTERNS] },
    ),
    problem(
      'order',
      'Indices',
      'Sorted indices show what the indirection itself costs, shuffled ones what disorder costs.',
      { choices: ['sorted', 'shuffled'], only: { pattern: ['gather', 'scatter'] } },
    ),
    problem(
      'stride',
      'Stride',
      'Elements between the reads of neighbouring work-items. Every element is still read once.',
      {
        kind: 'integer',
        choices: [1, 2, 4, 8, 16, 32, 64, 256, 1024],
        min: 1,
        max: 2 ** 16,
        only: { pattern: ['strided'] },
      },
    ),
    problem('type', 'Type', 'One element. Images hold each double as two 32-bit integer channels.', {
      choices: Object.keys(TYPES),
    }),
    problem('n', 'Elements', 'Scalars in each array, a power of two. The default is past the cache.', {
      kind: 'integer',
      choices: [2 ** 18, 2 ** 20, 2 ** 22, 2 ** 24, 2 ** 26],
      min: 2 ** 10,
      max: 2 ** 30,
      isSize: true,
    }),
    variant('layout', 'Layout', 'How the arrays are stored, and whether the launch has one, two or three dimensions.', {
      choices: [...LAYOUTS],
    }),
    variant(
      'group',
      'Work-group',
      '256 is a row and 16x16 a square of as many work-items. buffer and folded take only rows.',
      { kind: 'shape', choices: [64, 256, '8x8', '16x16', '32x8', '8x8x4'], min: 1, max: 65536 },
    ),
  ],
};
