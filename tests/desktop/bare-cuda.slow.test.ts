import { expect, test } from 'vitest';
import { project } from '../experiment/support.ts';
import { openWindow } from './window.ts';

test('a dropped CUDA file gets a proposal, with its grid and block in the form', async () => {
  const file = project({
    'twice.cu': `__global__ void twice(const float *a, float *b, int n) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      if (i < n) b[i] = 2 * a[i];
    }`,
  });
  const ui = await openWindow();
  try {
    await ui.drop(file);
    const shown = (name) => ui.page.getByRole('textbox', { name, exact: true }).inputValue();
    expect([await shown('Grid'), await shown('Block')]).toEqual(['ceil(n / local_x)', '64']);
    expect(ui.complaints).toEqual([]);
  } finally {
    await ui.close();
  }
});
