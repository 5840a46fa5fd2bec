import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readNpy } from '../../app/arrays/files/npy.ts';
import { findOclgrind } from '../../app/workbench/devices/oclgrind.ts';
import { checkout, tempHome, weir } from '../support/cli.ts';
import { npy, project, run, TWICE } from './support.ts';

const BASE = 'source: k.cl\nglobal: 64\nargs: { a: { shape: 64, fill: index }, b: { shape: 64 } }\n';
const example = (name) => join(checkout, 'examples', name);
const withBug = (bug) => TWICE.replace('\n}', `\n  if (BUG && i == 7) ${bug};\n}`);

test.each([
  ['expression', 'expect:\n  b: 2 * a[i]'],
  ['file', 'expect: { b: { file: b.npy } }'],
  ['reference kernel', 'reference: { source: right.cl }'],
  ['first variant', ''],
])('a wrong kernel fails against a %s', async (_, check) => {
  const answer = npy(
    'float',
    [64],
    Float32Array.from({ length: 64 }, (_, i) => 2 * i),
  );
  const files = { 'k.cl': withBug('b[i] += 1'), 'right.cl': TWICE, 'b.npy': answer };
  const { status, json } = await run(project({ 'e.yaml': `${BASE}defines: { BUG: [0, 1] }\n${check}`, ...files }));
  expect(status).toBe(1);
  expect(json.results[0]).toMatchObject({ status: 'ok', checked: check !== '' });
  expect(json.results[1]).toMatchObject({
    status: 'wrong',
    message: expect.stringMatching(/1 of 64.*b\[7\]: expected 14, got 15/),
  });
});

test('guards catch writes on either side', async () => {
  const { json } = await run(project({ 'e.yaml': `${BASE}defines: { BUG: [-1, 64] }`, 'k.cl': withBug('b[BUG] = 1') }));
  expect(json.results.map(({ message }) => message)).toEqual([
    expect.stringContaining('b[-1]'),
    expect.stringContaining('b[64]'),
  ]);
});

test('a build error names the header and its line', async () => {
  const files = {
    'e.yaml': BASE,
    'k.cl': `\uFEFF#include "é h.h"\r\n${TWICE}`,
    'é h.h': '\n\nint f() { return oops; }',
  };
  expect((await run(project(files))).json.results[0]).toMatchObject({
    status: 'build-failed',
    message: expect.stringContaining('é h.h:3:18'),
  });
});

test('typedefs, samplers, written images and 64-bit data reach the kernel', async () => {
  const file = project({
    'e.yaml': `source: k.cl
global: 2
args:
  big: { file: big.npy }
  src: { image: 2d, type: uchar4, shape: [1, 2], fill: index }
  dst: { image: 3d, type: uint4, shape: [2, 1, 2] }
  how: { sampler: {} }
  step: [1, 2, 3]
  out: { shape: 2 }
expect:
  out: big[i] + 3 + 4 * i
`,
    'k.cl': `#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
typedef long wide; typedef int3 three;
kernel void k(global const wide *big, read_only image2d_t src, write_only image3d_t dst, sampler_t how, three step, global wide *out) {
  int i = get_global_id(0);
  uint4 texel = read_imageui(src, how, (int2)(i, 0));
  for (int z = 0; z < 2; z++) write_imageui(dst, (int4)(i, 0, z, 0), texel);
  out[i] = big[i] + step.z + texel.x;
}`,
    'big.npy': npy('long', [2], BigInt64Array.of(2n ** 62n + 1n, -5n)),
  });
  const { json } = await run(file, ['--save-outputs', dirname(file)]);
  expect(json.results[0]).toMatchObject({ status: 'ok', checked: true, message: null });
  expect([...readNpy(join(dirname(file), 'dst.npy')).values.slice(8)]).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
});

test('an in-place kernel that prints is saved after one launch, with JSON alone on stdout', async () => {
  const file = project({
    'e.yaml': `source: k.cl
global: 2
args:
  a: { file: a.bin }
  view: { struct: { scale: { float: 1.5 }, count: { long: 7 } } }`,
    'k.cl': `#define REAL double
typedef struct { float scale; long count; } View;
kernel void k(global REAL *a, View view) { a[get_global_id(0)] += view.scale * view.count; printf("hi\\n"); }`,
    'a.bin': Buffer.from(Float64Array.of(1, 2).buffer),
  });
  expect((await run(file, ['--save-outputs', dirname(file)])).json.results[0].message).toBe(null);
  expect([...readNpy(join(dirname(file), 'a.npy')).values]).toEqual([11.5, 12.5]);
});

test('a bare kernel runs, reruns and becomes a file that runs', async () => {
  const [file, home] = [project({ 'k.cl': TWICE }), tempHome()];
  const bare = await run(file, [], { home });
  expect(bare.stderr).toContain('b is an output');
  expect(bare.json.results[0]).toMatchObject({ status: 'ok', checked: false });
  expect((await weir(['rerun', 'latest'], { home })).status).toBe(0);
  expect((await weir(['init', file])).status).toBe(0);
  expect((await weir(['init', file])).status).toBe(2);
  expect((await run(file.replace(/cl$/, 'yaml'))).status).toBe(0);
  expect((await weir(['init', file, '--force', '--expect', 'b=a[i]'])).status).toBe(0);
  expect(readFileSync(file.replace(/cl$/, 'yaml'), 'utf8').match(/.*expect:|Say what/g)).toEqual(['expect:']);
});

describe('examples', () => {
  test.skipIf(!findOclgrind())('Oclgrind finds the cast and a race, and passes a sound kernel', async () => {
    const cast = await weir(['check', example('cast/cast.yaml')]);
    expect([cast.status, cast.stdout]).toEqual([
      1,
      expect.stringMatching(/cast.cl:6:\d+: error: .*but five has 5 values/),
    ]);
    const race = await weir(['check', project({ 'e.yaml': BASE, 'k.cl': TWICE.replace('b[i]', 'b[0]') })]);
    expect(race.stdout).toMatch(/k.cl:3:.*race/);
    const skewed = TWICE.replace(
      '2 * a[i]',
      '((__global const float4 *)(a + 1))->x + dot(*(__global const float4 *)(a + 1), 1)',
    );
    expect((await weir(['check', project({ 'e.yaml': BASE, 'k.cl': skewed })])).stdout).toMatch(/k.cl:3:.*align/);
    expect((await weir(['check', example('stencil/stencil.yaml')])).status).toBe(0);
  });
});

test.each([
  ['a float in a struct of three', 'p[i].x = BUG && i % 4 == 1 ? 999 : 1; p[i].y = 2; p[i].id = -i;'],
  ['an integer in a struct', 'p[i].x = 1; p[i].y = 2; p[i].id = 100000 + i + BUG;'],
])('%s is checked', async (_, body) => {
  const files = {
    'e.yaml': 'source: k.cl\nglobal: 64\nargs: { p: { shape: 64 } }\ndefines: { V: [1, 2, 3] }',
    'k.cl': `#define BUG (V == 3)\ntypedef struct { float x, y; int id; } P;\n__kernel void k(__global P *p) { int i = get_global_id(0); ${body} }`,
  };
  const { results } = (await run(project(files))).json;
  expect(results.map(({ status, checked }) => [status, checked])).toEqual([
    ['ok', false],
    ['ok', true],
    ['wrong', true],
  ]);
});

test('variants that write half of their floats are not called checked', async () => {
  const files = {
    'e.yaml': 'source: k.cl\nglobal: 32\nargs: { c: { shape: 64 } }\ndefines: { V: [0, 1] }',
    'k.cl': '__kernel void k(__global float *c) { c[get_global_id(0)] = 1; }',
  };
  expect((await run(project(files))).json.results[1]).toMatchObject({ status: 'ok', checked: false });
});

test('a file with its axes in another order is refused', async () => {
  const files = {
    'e.yaml': 'source: k.cl\nglobal: 64\nargs: { a: { shape: [8, 4, 2], file: a.npy }, b: { shape: 64 } }',
    'k.cl': TWICE,
    'a.npy': npy('float', [2, 4, 8], new Float32Array(64)),
  };
  const { status, stderr } = await run(project(files));
  expect(stderr).toContain('has shape [2, 4, 8], but [8, 4, 2] is needed');
  expect(status).toBe(2);
});
