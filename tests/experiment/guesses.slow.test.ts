import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { loadExperiment, proposeExperiment, referenceToKeep } from '../../app/workbench/experiments.ts';
import { changesToFit, inSizesOf } from '../../renderer/state/editor/form-changes.ts';
import { setEntry } from '../../renderer/state/editor/yaml-entries.ts';
import { weir } from '../support/cli.ts';
import { project, run } from './support.ts';

const proposal = (source) => parse(proposeExperiment(project({ 'k.cl': source })).text);
const saxpy = (type, body) => `kernel void saxpy(global const ${type} *x, global ${type} *y, float a, int n) {
  int i = get_global_id(0); ${body} }`;
const FLOAT = saxpy('float', 'if (i < n) y[i] = a * x[i] + y[i];');
const FLOAT4 = saxpy('float4', 'if (i < n / 4) y[i] = a * x[i] + y[i];');

async function against(now, old, ...args) {
  const file = project({ 'new.cl': now, 'old.cl': old });
  const other = join(dirname(file), 'old.cl');
  const { stdout, stderr } = await weir(['run', file, '--against', other, '--quick', '--device', 'pocl', ...args]);
  return (stdout + stderr).replace(/\s+/g, ' ');
}

test.each([
  ['float4 against float', FLOAT4, FLOAT, []],
  ['float against float4', FLOAT, FLOAT4, ['--set', 'data_n=4096']],
])('%s has the same data', async (_, now, old, args) => {
  expect(await against(now, old, ...args)).toContain('Same output');
});

test('a set n counts the work-items of both versions, and other sizes are reported', async () => {
  expect(await against(FLOAT4, FLOAT, '--set', 'n=4096')).toContain('x has 16,384 values, and had 4,096');
});

test('1 - a is not taken for a', async () => {
  expect(await against(FLOAT.replace('a * x', '(1 - a) * x'), FLOAT, '--set', 'n=4096')).toContain('values differ');
});

test('each real number has a value of its own, and no two add up to 1', () => {
  const names = Array.from({ length: 20 }, (_, at) => `a${at}`);
  const { args, defines } = proposal(`typedef struct { float f; int count; } S;
    kernel void k(global float *o, S s, ${names.map((name) => `float ${name}`).join()}) { o[0] = ALPHA + BETA; }`);
  const values = [...names.map((name) => args[name]), args.s.struct.f.float, ...Object.values(defines).map(parseFloat)];
  expect(new Set(values).size).toBe(23);
  expect(values.filter((a) => values.some((b) => Math.abs(a + b - 1) < 1e-6))).toEqual([]);
});

test.each([
  [FLOAT, FLOAT4, { values: { n: 4096 }, global: ['n // 4'], args: { x: { shape: ['n // 4'] }, n: 'n' } }],
  [FLOAT4, FLOAT, { values: { data_n: 4096 }, global: ['data_n'], args: { x: { shape: ['data_n'] }, n: 'data_n' } }],
])('guessing again keeps the size that the file has (%#)', (before, after, wanted) => {
  const file = { ...proposal(before), values: wanted.values };
  const changes = changesToFit(file, inSizesOf(file, proposal(after)));
  const fitted = parse(changes.reduce((text, [keys, value]) => setEntry(text, keys, value), stringify(file)));
  expect(fitted).toMatchObject(wanted);
  expect(fitted.values).toEqual(wanted.values);
});

test.each([
  ['if (i < n / 2) y[i] = x[i];', 2 ** 19],
  ['if (i < n / 8) y[i] = x[i];', 2 ** 17],
  ['if (i < n / 2) y[i] = x[4 * i];', 2 ** 21 - 3],
  ['if (i > n / 4 && i < n / 3) y[i] = x[6 * i];', 2 ** 21 - 7],
  ['y[i] = i < n / 2 ? x[i] : x[0];', 2 ** 19],
  ['if (i < 1000) y[i] = x[i];', 1000],
  ['if (i % 1000 == 0) y[i] = x[i / 1000];', 1049],
  ['y[i] = x[i % 10];', 10],
  ['y[i] = x[20 * i];', 20 * (2 ** 20 - 1) + 1],
])('x holds all that "%s" reads', (body, least) => {
  const { main } = loadExperiment(project({ 'k.cl': saxpy('float', body) }), {}, { n: [2 ** 20] });
  const { shape } = main.programOf({ n: 2 ** 20 }).args.get('x');
  expect(shape.reduce((a, b) => a * b)).toBeGreaterThanOrEqual(least);
});

const convolution = (head, tile = '') => `${head}
kernel void conv(global const float *in, constant float *f, global float *out, int W, int H${tile}) {
  ${tile ? '' : 'local float tile[(T + 2 * P) * (T + 2 * P)];'}
  int x = get_global_id(0), y = get_global_id(1), lx = get_local_id(0), ly = get_local_id(1);
  int x0 = get_group_id(0) * T - P, y0 = get_group_id(1) * T - P;
  for (int j = ly; j < T + 2 * P; j += T)
    for (int i = lx; i < T + 2 * P; i += T)
      tile[j * (T + 2 * P) + i] = in[clamp(y0 + j, 0, H - 1) * W + clamp(x0 + i, 0, W - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (int j = 0; j <= 2 * P; j++)
    for (int i = 0; i <= 2 * P; i++) sum += f[j * (2 * P + 1) + i] * tile[(ly + j) * (T + 2 * P) + lx + i];
  if (x < W && y < H) out[y * W + x] = sum * GAIN;
}`;
const macros = (tile) => `#define GAIN 5\n#define P 2\n#define T ${tile}`;

test.each([16, 12, 32])('the group, the filter and the halo follow their macros, with a tile of %i', (tile) => {
  expect(proposal(convolution(macros(tile), ', local float *tile'))).toMatchObject({
    local: ['T', 'T'],
    args: { f: { shape: ['2 * P + 1', '2 * P + 1'] }, tile: { local: '(T + 2 * P) * (T + 2 * P) * sizeof(float)' } },
  });
});

test('a group follows the macros that size a local array, and no other', () => {
  const { local } = proposal(`#define A 16\n#define B 16\n#define C 16
    kernel void k(global float *o, int W) {
      local float tile[C][B];
      tile[get_local_id(1)][get_local_id(0)] = A;
      o[get_global_id(1) * W + get_global_id(0)] = tile[0][0];
    }`);
  expect(local).toEqual(['B', 'C']);
});

test('another tile agrees with the kept reference', async () => {
  const kernel = project({ 'k.cl': convolution(macros(16)) });
  const { text, launch } = referenceToKeep(kernel, {});
  const file = project({
    'k.yaml': setEntry(proposeExperiment(kernel).text, ['reference'], { source: 'kept.cl', ...launch }),
    'k.cl': convolution(macros(8)),
    'kept.cl': text,
  });
  const { stdout } = await run(file, ['--set', 'w=64', '--set', 'h=32']);
  expect(JSON.parse(stdout).results).toMatchObject([{ status: 'ok', checkedAgainst: 'reference' }]);
});
