import type { WorkloadInfo } from '../../model/workloads/workload.ts';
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
  question: 'How fast is a Fourier transform here, and which plan suits this device?',
  description: 'Batched complex transforms in one to three dimensions, from kernels generated for each size.',
  metrics: [FLOP_RATE, BANDWIDTH, RMS_ERROR],
  axes: [
    {
      id: 'size',
      label: 'Size',
      description: 'Points on each axis, x first. Each is a power of two.',
      role: 'problem',
      kind: 'shape',
      choices: [1024, 2 ** 20, '1024x1024', '4096x4096', '128x128x128', '256x256x256'],
      min: 2,
      max: 2 ** 24,
    },
    {
      id: 'batch',
      label: 'Batch',
      description: 'Transforms done together.',
      role: 'problem',
      kind: 'integer',
      choices: [1, 16, 1024, 16384],
      min: 1,
      max: 2 ** 27,
    },
    {
      id: 'type',
      label: 'Type',
      description: 'Of the real and imaginary parts.',
      role: 'problem',
      kind: 'choice',
      choices: ['float', 'double'],
    },
    {
      id: 'direction',
      label: 'Direction',
      description: 'As in NumPy, forward has the negative exponent and inverse divides by the number of points.',
      role: 'problem',
      kind: 'choice',
      choices: ['forward', 'inverse'],
    },
    ...STYLE_AXES,
    {
      id: 'radix',
      label: 'Longest pass',
      description: 'The most points of a line that one trip through memory transforms.',
      role: 'variant',
      kind: 'choice',
      choices: ['auto', 16, 64, 256, 1024, 4096],
      isAdvanced: true,
    },
  ],
};
