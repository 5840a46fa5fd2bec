import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { hash32 } from '../../app/arrays/random.ts';
import { InputError } from '../../app/model/errors.ts';
import { inspectExperiment, proposeExperiment } from '../../app/workbench/experiments.ts';
import { project } from './support.ts';

const [CONVOLUTIONS, OTHERS] = ['convolution.cl', 'others.cl'].map((name) =>
  join(import.meta.dirname, 'kernels', name),
);
const proposal = (file, kernel) => parse(proposeExperiment(file, {}, { kernel }).text);
const shape = (...extents) => ({ shape: extents });

test.each([
  ['plain', { values: { w: 512, filterWidth: 5 }, args: { filter: shape('filterWidth', 'filterWidth') } }],
  [
    'tiled',
    {
      local: ['TILE', 'TILE'],
      args: {
        filter: shape('2 * RADIUS + 1', '2 * RADIUS + 1'),
        tile: { local: '(TILE + 2 * RADIUS) * (TILE + 2 * RADIUS) * sizeof(float)' },
      },
    },
  ],
  ['any_group', { args: { tile: { local: '(local_x + 2 * radius) * (local_y + 2 * radius) * sizeof(float)' } } }],
  ['halo_items', { local: ['BLOCK_WIDTH', 'BLOCK_WIDTH'] }],
  ['flat', { global: ['w * h'], args: { filter: shape('K', 'K') } }],
  ['four_each', { global: ['data_w // 4', 'h'], args: { filter: shape(5, 5), out: shape('h', 'data_w') } }],
])('a proposal fits the convolution %s', (kernel, wanted) => {
  expect(proposal(CONVOLUTIONS, kernel)).toMatchObject(wanted);
});

test.each([
  ['transpose_plain', { args: { out: shape('w', 'h'), rows: 'h', cols: 'w' } }],
  ['transpose_rows', { global: ['w', 'data_h // TILE_DIM * BLOCK_ROWS'], local: ['TILE_DIM', 'BLOCK_ROWS'] }],
  ['transpose_padded', { local: ['TS', 'TS'], args: { tile: { local: '(TS + 1) * TS * sizeof(float)' } } }],
  ['matmul_plain', { args: { M: 'h', N: 'w', A: shape('h', 'w'), B: shape('w', 'w') } }],
  ['matmul_several', { global: ['w', 'data_h // WPT'], local: ['TS', 'RTS'] }],
  ['sum_pairs', { global: ['data_n // 2'], args: { in: shape('data_n'), out: shape('data_n // 2 // local_x') } }],
  ['sum_atomic', { local: ['WG'], args: { out: { shape: [1], fill: 'zeros' } } }],
  ['twice', { values: { n: 2 ** 20 }, args: { in: shape('n') } }],
  [
    'twice_vectors',
    { values: { data_n: 2 ** 20 }, global: ['data_n // 4'], args: { in: shape('data_n // 4'), n: 'data_n // 4' } },
  ],
  ['twice_quarter', { global: ['data_n // 4'], args: { in: shape('data_n // 4'), n: 'data_n' } }],
  ['all_pairs', { values: { n: 4096 } }],
])('a proposal fits %s', (kernel, wanted) => {
  expect(proposal(OTHERS, kernel)).toMatchObject(wanted);
});

test('macros that the source lacks become defines, and no other name does', () => {
  const file = project({
    'k.cl': `enum { FIRST };
      __constant int LAST = 3;
      __kernel void k(__global const REAL *A, __global REAL *B) {
        __local REAL tile[BLOCK][BLOCK];
        const int X = get_global_id(0), Y = get_global_id(1);
      #if FAST
        B[0] = 0;
      #endif
      #ifdef DEBUG
        printf("%d", LEVEL);
      #endif
        tile[get_local_id(1)][get_local_id(0)] = A[Y * WIDTH + X] * ALPHA * M_PI_F + FIRST + LAST + typo;
        B[Y * WIDTH + X] = tile[get_local_id(1)][get_local_id(0)];
      }`,
  });
  expect(proposal(file)).toMatchObject({ local: ['BLOCK', 'BLOCK'] });
  expect(proposal(file).defines).toEqual({ REAL: 'float', BLOCK: 16, WIDTH: 'w', ALPHA: '0.7f' });
  expect(inspectExperiment(file).problems).toEqual([]);
});

test("the source's own sizes are kept", () => {
  const file = project({
    'k.cl': `#define WIDTH 640
      #define HEIGHT 480
      __kernel void k(__global float *out) { out[get_global_id(1) * WIDTH + get_global_id(0)] = HEIGHT; }`,
  });
  expect(proposal(file)).toMatchObject({ global: ['WIDTH', 'HEIGHT'], args: { out: shape('HEIGHT', 'WIDTH') } });
});

test('a damaged kernel gets a proposal or a mistake, and never a crash', () => {
  const source = readFileSync(CONVOLUTIONS, 'utf8');
  const head = source.slice(0, source.indexOf('__kernel'));
  const kernels = source.split(/(?=__kernel)/).slice(1);
  const file = project({ 'k.cl': '' });
  for (let seed = 0; seed < 20; seed++) {
    const draw = (salt, count) => (hash32(seed, salt) >>> 0) % count;
    const words = kernels[draw(0, kernels.length)].match(/\w+|\s+|./g);
    for (let salt = 1; salt < 5; salt += 2) words[draw(salt, words.length)] = words[draw(salt + 1, words.length)];
    try {
      expect(proposeExperiment(file, { [file]: head + words.join('') }).text).not.toMatch(/NaN|undefined|Infinity/);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
});
