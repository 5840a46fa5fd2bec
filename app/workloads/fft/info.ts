import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { problem, variant } from '../../plan/axes.ts';
import { BANDWIDTH, FLOP_RATE, RMS_ERROR } from '../../plan/metrics.ts';
import { STYLE_AXES, type StyleParams } from './generate/style.ts';

export type FftParams = StyleParams & {
  size: string | number;
  batch: number;
  direction: 'forward' | 'inverse';
  radix: 'auto' | number;
};

export const fftInfo: WorkloadInfo = {
  id: 'fft',
  title: 'FFT',
  question: 'How fast is a Fourier transform here?',
  description: 'Batched complex transforms in one to three dimensions, from kernels generated for each size.',
  metrics: [FLOP_RATE, BANDWIDTH, RMS_ERROR],
  axes: [
    problem('size', 'Size', 'Points on each axis, x first. Each is a power of two.', {
      kind: 'shape',
      choices: [1024, 2 ** 20, '1024x1024', '4096x4096', '128x128x128', '256x256x256'],
      min: 2,
      max: 2 ** 24,
    }),
    problem('batch', 'Batch', 'Transforms done together.', {
      kind: 'integer',
      choices: [1, 16, 1024, 16384],
      min: 1,
      max: 2 ** 27,
    }),
    problem('type', 'Type', 'Of the real and imaginary parts.', { choices: ['float', 'double'] }),
    problem(
      'direction',
      'Direction',
      'As in NumPy, forward has the negative exponent and inverse divides by the number of points.',
      { choices: ['forward', 'inverse'] },
    ),
    ...STYLE_AXES,
    variant('radix', 'Longest pass', 'The most points of a line that one trip through memory transforms.', {
      choices: ['auto', 16, 64, 256, 1024, 4096],
      isAdvanced: true,
    }),
  ],
};
