import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { tempHome, weir } from '../support/cli.ts';
import { project, run } from './support.ts';

const ADD = `kernel void add(global const int *from, global int *to, int k) {
  to[get_global_id(0)] = from[get_global_id(0)] + k + SLIP;
}`;
const statuses = ({ json }) => json.results.map(({ status }) => status);

test.each([
  ['unrolled', 'for: { t: range(3) }', 'device'],
  ['decided on the host', 'until: "a[0] >= 3"', 'host'],
])('after an odd number of swaps, %s, the name is checked and saved where it now points', async (_, loop, clock) => {
  const file = project({
    'e.yaml': `source: k.cl
defines: { SLIP: [1, 0] }
global: [2 ** 19]
args: { a: { shape: [2 ** 19], fill: index }, b: { shape: [2 ** 19], use: scratch } }
steps:
  - ${loop}
    steps: [{ args: { from: a, to: b, k: 1 } }, { swap: [a, b] }]
expect: { a: "a[i] + 3" }`,
    'k.cl': ADD,
  });
  const out = join(dirname(file), 'out');
  const { results } = (await run(file, ['--save-outputs', out])).json;
  expect(results.map(({ status }) => status)).toEqual(['wrong', 'ok']);
  expect(results[1].seconds.clock).toBe(clock);
  expect(results[1].kernels).toMatchObject([{ name: 'add', launches: 3, share: 1 }]);
  expect(readFileSync(join(out, 'a.npy')).readInt32LE(128)).toBe(3);
});

test('a reduction that swaps buffers of two sizes agrees with a reference of one launch', async () => {
  const files = (result) => ({
    'e.yaml': `source: k.cl
defines: { SLIP: [0, 1] }
args:
  a: { shape: [64], fill: index, use: ${result ? 'scratch' : 'inout'} }
  b: { shape: [32], use: scratch }
  ${result ? 'total: { shape: [1] }' : ''}
steps:
  - for: { half: [32, 16, 8, 4, 2] }
    steps: [{ kernel: fold, global: [half], args: { from: a, to: b } }, { swap: [a, b] }]
  - { kernel: fold, global: [1], args: { from: a, to: b } }
  ${result ? '- copy: { from: b, to: total }\nreference: { kernel: plain, global: [1] }' : ''}`,
    'k.cl': `kernel void fold(global const int *from, global int *to) {
  int i = get_global_id(0);
  to[i] = from[i] + from[i + get_global_size(0) - SLIP];
}
kernel void plain(global int *a, global int *total) { *total = 0; for (int i = 0; i < 64; i++) *total += a[i]; }`,
  });
  const copied = await run(project(files(true)));
  expect(statuses(copied)).toEqual(['ok', 'wrong']);
  expect(copied.json.results[0].kernels.map(({ name, launches }) => [name, launches])).toEqual([
    ['fold', 6],
    ['(copy)', 1],
  ]);
  expect((await run(project(files(false)))).json.results[0].message).toContain('began as b, which has another size');
});

test('what is read sizes later launches and is passed to them, and a loop that never ends fails', async () => {
  const file = project({
    'e.yaml': `source: k.cl
defines: { STEP: [1, 0] }
args: { left: { shape: [1], fill: 5, use: scratch }, visits: { shape: [5], use: out } }
steps:
  - fill: { visits: -2 ** 40 }
  - until: count == 1
    limit: 20
    steps:
      - read: { count: "left[0]" }
      - { global: [count] }
expect: { visits: "-2 ** 40 + sum(range(i + 1, 6))" }`,
    'k.cl': `kernel void visit(global int *left, global long *visits, int count) {
  visits[get_global_id(0)] += count;
  if (get_global_id(0) == 0) *left = count - STEP;
}`,
  });
  const home = tempHome();
  const { id, results } = (await run(file, [], { home })).json;
  expect(results.map(({ status }) => status)).toEqual(['ok', 'failed']);
  expect(results[0].launches.map(({ global }) => global[0])).toEqual([5, 4, 3, 2, 1]);
  expect(results[1].message).toMatch(/e\.yaml:6:12: "count == 1" did not hold in 20 turns \(count=5\)/);
  expect((await weir(['show', id], { home })).stdout).toMatch(/Time by kernel[^]*visit +\d+ % +5 /);
});

test('a loop goes over kernels, rotates three buffers, and is compared with its old version', async () => {
  const text = (turns) => `source: k.cl
global: [16]
args: { a: { shape: [16], fill: 1 }, b: { shape: [16], fill: 1, use: scratch }, c: { shape: [16], use: scratch } }
repeat: ${turns}
steps:
  - { for: { name: [sum, keep] }, steps: [{ kernel: name }] }
  - swap: [b, a, c]
expect: { a: 13 }`;
  const source = `kernel void sum(global const int *a, global const int *b, global int *c) {
  c[get_global_id(0)] = a[get_global_id(0)] + b[get_global_id(0)];
}
kernel void keep(global int *c) { c[get_global_id(0)] *= 1; }`;
  const file = project({ 'e.yaml': text(5), 'old.yaml': text(5), 'k.cl': source });
  const [result] = (await run(file, ['--against', join(dirname(file), 'old.yaml')])).json.results;
  expect([result.status, result.against.outputs.state]).toEqual(['ok', 'same']);
});

test('a loop that ends only on the usual inputs gets a warning, and the timeout ends one that never does', async () => {
  const files = (limit, fill) => ({
    'e.yaml': `source: k.cl
global: [64]
args: { x: { shape: [64], fill: ${fill} }, y: { shape: [64] }, more: { shape: [1], use: scratch } }
steps: [{ until: "more[0] == 0", limit: ${limit}, steps: [{ fill: { more: 0 } }, {}] }]
expect: { y: "x[i]" }`,
    'k.cl': `kernel void k(global const float *x, global float *y, global int *more) {
  float v = x[get_global_id(0)], s = v;
  if (v < 0) for (int k = 0; k < 20000; k++) s = s * 0.5f - 1;
  if (s < 0) *more = 1;
  y[get_global_id(0)] = v;
}`,
  });
  expect((await run(project(files(3, 'random')))).json.results[0].warnings.join()).toContain('did not hold in 3 turns');
  expect(statuses(await run(project(files(40000, -1)), ['--timeout', '3']))).toEqual(['timed-out']);
});

test('weir check finds an overrun that only a later turn makes', async () => {
  const file = project({
    'e.yaml': `source: k.cl
global: [16]
args: { a: { shape: [18], fill: 0 } }
steps: [{ for: { k: range(4) }, steps: [{ kernel: poke }] }]`,
    'k.cl': 'kernel void poke(global int *a, int k) { a[get_global_id(0) + k] = k; }',
  });
  const { status, stdout } = await weir(['check', file]);
  expect([status, stdout]).toEqual([1, expect.stringContaining('a[18]')]);
});

test('Brook takes for loops, options as an axis and fills from other streams', async () => {
  const file = project({
    'e.yaml': `source: k.br
values: { layout: buffer, math: [-cl-mad-enable] }
options: \${math}
args: { a: { shape: [64], fill: "b[i] + 1" }, b: { shape: [64] } }
steps: [{ for: { k: [2, 3] }, steps: [{ args: { x: a, y: a } }] }]
expect: { a: "6 * (b[i] + 1)" }`,
    'k.br': 'kernel void scale(float k, float b<>, float x<>, out float y<>) { y = k * x; }',
  });
  expect((await run(file)).json.results).toMatchObject([{ status: 'ok', buildOptions: ['-cl-mad-enable', '-w'] }]);
});
