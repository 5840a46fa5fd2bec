import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { smallCase } from '../../app/experiment/check/small-case.ts';
import { findOclgrind } from '../../app/workbench/devices/oclgrind.ts';
import { loadExperiment } from '../../app/workbench/experiments.ts';
import { checkout, weir } from '../support/cli.ts';
import { project } from './support.ts';

const TRANSPOSE = `kernel void transpose(global const float *a, global float *b, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < w && y < h) b[x * h + y] = a[y * w + x];
}`;
const ROUNDED = 'global: [(w + 7) // 8 * 8, (h + 7) // 8 * 8]\nlocal: [8, 8]';
const transpose = (w, h, launch = 'global: [w, h]', source = TRANSPOSE) =>
  project({
    'e.yaml': `source: k.cl\nvalues: { w: ${w}, h: ${h} }\n${launch}\nargs: { a: { shape: [h, w] }, b: { shape: [w, h] } }`,
    'k.cl': source,
  });
const shrunk = (file, chosen = {}) => smallCase(loadExperiment(file), chosen);

test.each([
  [256, 64, 'global: [w, h]', 128, 32],
  [64, 256, 'global: [w, h]\nlocal: [16, 16]', 32, 128],
  [4096, 4096, 'global: [w, h]', 64, 64],
  [1024, 1023, 'global: [w, h]', 64, 63],
  [1024, 64, 'global: [w, h]\nlocal: [16, 16]', 512, 32],
  [256, 64, 'global: [w, 64]', 256, 64],
  [1536, 768, 'global: [w, h]\ndefines: { TILE: 24 }', 96, 48],
])('%i x %i with %j becomes %i x %i', (w, h, launch, smallW, smallH) => {
  expect(shrunk(transpose(w, h, launch)).params).toMatchObject({ w: smallW, h: smallH });
});

test('sizes keep their order, their ratio, and whether each tile divides them', async () => {
  const size = fc.tuple(fc.integer({ min: 5, max: 40 }), fc.constantFrom(0, 0, 1, 4, 8, 24, 99));
  const property = fc.property(fc.tuple(size, size), (drawn) => {
    const [w, h] = drawn.map(([hundreds, rest]) => 96 * hundreds + rest);
    const { params, isSampled } = shrunk(transpose(w, h, ROUNDED, `#define TILE 12\n${TRANSPOSE}`));
    expect([isSampled, Math.sign(params.w - params.h)]).toEqual([false, Math.sign(w - h)]);
    expect(Math.abs(Math.log(params.w / params.h / (w / h)))).toBeLessThanOrEqual(Math.log(1.5));
    for (const tile of [2, 4, 8, 12, 16])
      expect([params.w % tile === 0, params.h % tile === 0]).toEqual([w % tile === 0, h % tile === 0]);
  });
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

test('a chosen size holds the others to their proportions', () => {
  expect(shrunk(transpose(256, 1), { h: [64] }).params).toEqual({ w: 256, h: 64 });
});

test('a problem too thin to shrink evenly keeps its order, and says what it lost', () => {
  const { params, isSampled, notes } = shrunk(transpose(2 ** 20, 32));
  expect([params.w > params.h, isSampled, notes[1]]).toEqual([true, false, expect.stringContaining('proportions')]);
});

test('the inner size of a product shrinks with the others', () => {
  const file = project({
    'e.yaml': `source: k.cl\nvalues: { m: 1024, n: 512, k: 256 }\nglobal: [n, m]
args: { a: { shape: [m, k] }, b: { shape: [k, n] }, c: { shape: [m, n] } }`,
    'k.cl': 'kernel void f(global const float *a, global const float *b, global float *c, int n, int k) {}',
  });
  expect(shrunk(file).params).toEqual({ m: 64, n: 32, k: 16 });
});

test.each(['jacobi', 'matmul', 'reduction'])('the %s example is simulated whole', (name) => {
  expect(shrunk(join(checkout, 'examples', name, `${name}.yaml`)).isSampled).toBe(false);
});

test.skipIf(!findOclgrind())('a transpose that is right only for squares is caught', async () => {
  const wrong = transpose(256, 64, undefined, TRANSPOSE.replace('a[y * w + x]', 'a[x * w + y]'));
  expect(await weir(['check', wrong])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/k.cl:3:.*out of bounds/),
  });
});
