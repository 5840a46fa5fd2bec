import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { capture, compiled } from '../capture/support.ts';
import { checkout } from '../support/cli.ts';
import { hasMesa, mesaEnv, rusticlResults } from '../support/mesa.ts';

const host = compiled('host', '-lOpenCL', '-lpthread');

const failuresOf = (results) =>
  results.filter(({ status, message }) => status !== 'ok' && !/precision/.test(message)).map(({ message }) => message);

describe.skipIf(!hasMesa)("Mesa's rusticl", () => {
  test.each([
    ['bec', { method: 'fused,separate' }],
    ['fft', {}],
    ['peak', {}],
    ['photon', {}],
  ])('runs %s at its default size', async (workload, axes) => {
    const results = await rusticlResults(workload, axes);
    expect([results.length > 1, failuresOf(results)]).toEqual([true, []]);
  });

  test('posing as a GPU, runs what is generated for one', async () => {
    const env = { RUSTICL_DEVICE_TYPE: 'gpu' };
    const jacobi = await rusticlResults(join(checkout, 'examples/brook/jacobi.yaml'), { layout: 'buffer2d' }, { env });
    const results = [...jacobi, ...(await rusticlResults('bec', { duration: 0.4, points: 4 }, { env }))];
    expect(failuresOf(results)).toEqual([]);
    expect(results.at(-1).groupLimit).toBe(32);
  });

  test.skipIf(!host)('gives a capture no made-up times', async () => {
    const { kernels, stderr } = await capture([host, 'blocked'], [], {
      env: { ...mesaEnv('rusticl'), PLATFORM: 'rusticl' },
    });
    expect(kernels).toMatchObject([{ kernel: 'axpy', launches: 3, seconds: 0 }]);
    expect(stderr).toContain('no true time');
  });
});
