import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluate } from '../../app/expression/index.ts';
import { inspectExperiment, loadExperiment, referenceToKeep } from '../../app/workbench/experiments.ts';
import { project } from './support.ts';

const SOURCE = `#define TILE 16
#define HALF (5 / 2)
#define GAIN 1.5f
#define AREA (TILE * SIDE)
#define pi 3
typedef struct { char tag; float2 at; } point;
__kernel void k(__global float *out, __local float *tile, float a) { out[get_global_id(0)] = a; }
`;
const HEAD = 'source: k.cl\nglobal: [64]\n';
const argsWith = (a) => `args:\n  out: { shape: [64] }\n  tile: { local: 4 }\n  a: ${a}\n`;
const load = (text, source = SOURCE) => loadExperiment(project({ 'e.yaml': text, 'k.cl': source }));
const firstOf = (experiment) =>
  Object.fromEntries(Object.entries(experiment.defaults()).map(([id, [first]]) => [id, first]));

test.each([
  ['128.0f', 128],
  ['.5F + 1e1f + 1.f', 11.5],
  ['1u << 4UL', 16],
  ['0xff + 0x1Fu', 286],
  ['1if 1 else 2', 1],
  ['sizeof(float3) + sizeof(unsigned char) + sizeof(cl_uint2)', 25],
])('%s is %d', (text, value) => expect(evaluate(text)).toBe(value));

test.each([
  ['TILE*TILE*sizeof(float)', '', 1024],
  ['HALF + GAIN', '', 3.5],
  ['sizeof(point)', '', 16],
  ['sizeof(T)', 'defines: { T: double2 }', 16],
  ['AREA', 'defines: { SIDE: [3, 4] }', 48],
  ['TILE', 'values: { TILE: 5 }', 5],
  ['pi', '', Math.PI],
  ['b', 'values: { b: 128.0f }', 128],
  ['c', 'values: { b: 2 * TILE, c: b * b }', 1024],
  ['B', 'defines: { B: TILE / 3 }', 5],
  ['local_x + local_y', 'local: [TILE]', 17],
])('the argument %s, with %j, is %d', (a, more, value) => {
  const experiment = load(`${HEAD}${argsWith(a)}${more}`);
  expect(experiment.main.programOf(firstOf(experiment)).args.get('a').values).toEqual([value]);
});

test('a scalar that is left out takes a value written as C', () => {
  const experiment = load(`${HEAD}${argsWith(1).replace('  a: 1\n', '')}values: { a: 128.0f }`);
  expect(experiment.main.programOf(firstOf(experiment)).scope.get('a')).toBe(128);
});

test('what is written as C reaches the compiler as it is written', () => {
  const experiment = load(
    `${HEAD}${argsWith('A')}values: { v: 2.0f }\ndefines: { A: 1.5f, B: sizeof(float), C: v, D: A*2u }`,
  );
  const { options } = experiment.buildOf(firstOf(experiment));
  expect(options.slice(0, 4)).toEqual(['-DA=1.5f', '-DB=sizeof(float)', '-DC=2.0f', '-DD=A*2u']);
});

test("a condition may use the source's macros", () => {
  const { allows } = load(`${HEAD}${argsWith(1)}values: { n: [8, 32] }\nwhere: n % TILE == 0`);
  expect([allows({ n: 8 }), allows({ n: 32 })]).toEqual([false, true]);
});

test('an unknown name in a condition is still a mistake at its place', () => {
  const file = project({ 'e.yaml': `where: TILES > 1\n${HEAD}${argsWith(1)}`, 'k.cl': SOURCE });
  expect(inspectExperiment(file).problems).toMatchObject([{ line: 1, message: expect.stringContaining('"TILES"') }]);
});

test("a reference with defines of its own takes none of the case's, and prefers its source's macros", () => {
  const file = project({
    'e.yaml': `${HEAD}${argsWith(1)}defines: { TILE: [2, 4], SIDE: [3, 5], X: 7 }
reference: { source: r.cl, local: [TILE], defines: { SIDE: SIDE, X: 1 } }`,
    'k.cl': SOURCE.replace('#define TILE 16', ''),
    'r.cl': `${SOURCE}// X`,
  });
  const { reference } = loadExperiment(file);
  const params = { TILE: 4, SIDE: 5, X: 7 };
  expect(reference.buildOf(params).macros).toEqual({ SIDE: '5', X: '1' });
  expect(reference.programOf(params).launches[0].local).toEqual([16]);
});

test('a kept reference pins how the answer is found, and follows the problem', () => {
  const file = project({
    'e.yaml': `source: k.cl
values: { n: [64, 128], g: [8, 16] }
defines: { ITEMS: [1, 2], R: [1, 2], N: n }
global: [n // ITEMS]
local: [g]
args: { a: { shape: [n + R] }, b: { shape: [n] }, n: n }
roles: { R: problem }`,
    'k.cl': '#include "h.h"\n__kernel void k(__global const float *a, __global float *b, int n) {}',
    'h.h': '#define F 1',
  });
  const { text, launch } = referenceToKeep(file, { g: 16 }, { [join(dirname(file), 'h.h')]: '#define F 2' });
  expect(text).toMatch(/^#define F 2\n__kernel/);
  expect(launch).toMatchObject({ values: { g: '16' }, defines: { ITEMS: '1', R: 'R', N: 'n' }, args: { n: '(n)' } });
  expect(launch.values).not.toHaveProperty('n');
});
