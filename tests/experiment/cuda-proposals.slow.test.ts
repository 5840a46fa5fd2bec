import { expect, test } from 'vitest';
import { planForH200 } from '../support/cuda-plan.ts';
import { hasNvrtc } from '../support/nvrtc.ts';
import { project } from './support.ts';

test.skipIf(!hasNvrtc)('the proposal for a template with shared memory compiles, and binds', () => {
  const file = project({
    'k.cuh': `template <typename T, int THREADS = 128>
      __global__ void reverse(const T *in, T *out, size_t n, bool isOn) {
        extern __shared__ float part[];
        size_t at = blockIdx.x * THREADS + threadIdx.x;
        part[threadIdx.x] = in[at];
        __syncthreads();
        if (isOn) out[at] = part[THREADS - 1 - threadIdx.x];
      }`,
  });
  expect(planForH200(file).steps).toMatchObject([{ global: [2 ** 20], local: [128] }]);
});
