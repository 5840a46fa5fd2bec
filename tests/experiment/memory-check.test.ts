import { describe, expect, test } from 'vitest';
import { hash32 } from '../../app/arrays/random.ts';
import { findingsOf } from '../../app/experiment/check/memory/findings.ts';
import { addressOf, readLog } from '../../app/experiment/check/memory/log.ts';
import { findOclgrind } from '../../app/workbench/devices/oclgrind.ts';
import { weir } from '../support/cli.ts';
import { project } from './support.ts';

async function findings(experiment, source) {
  const { json } = await weir([
    'check',
    project({ 'e.yaml': `source: k.cl\n${experiment}`, 'k.cl': source }),
    '--json',
  ]);
  expect(json.failure).toBeNull();
  return json.diagnostics;
}

describe.skipIf(!findOclgrind())('a finding', () => {
  const HEAD = `#define AT(a, i) a[i]
typedef struct { float x; double d; } P;
__constant float W[] = { 1, 2, 3 };
float get(__global const float *p, int i) { return p[i]; }
void put(__local float *t, int i) { t[i] = 1; }
kernel void k(global const float *src, global P *ps, global int *counts, constant float4 *c, local short *spare) {
  local float tile[4][5], line[T];
  local int flag;
  float own[4], v = 0;
  const int x = get_global_id(0);
  local float *row = tile[0];`;
  // Work-item N runs the Nth of these.
  const FAULTS = [
    ['v = src[x - 1]', 'Work-item 0 reads src[-1], before the start of src.'],
    ['v = vload4(4, src).x', 'Work-item 1 reads src[16] to src[19], but src has 16 values.'],
    ['ps[x + 2].d += 1', 'Work-item 2 writes ps[4], but ps has 4 values.'],
    ['atomic_inc(&counts[7])', 'Work-item 3 updates counts[7], but counts has 2 values.'],
    ['v = c[x].y', 'Work-item 4 reads c[4], but c has 2 values.'],
    ['spare[100] = 1', 'Work-item 5 writes spare[100], but spare has 16 values.'],
    ['tile[x - 2][1] = 1', 'Work-item 6 writes tile[4][1], but tile has 4 × 5 values.'],
    ['tile[0][x] = 1', 'Work-item 7 writes tile[…][7], but tile has 4 × 5 values.'],
    ['v = AT(W, x)', 'Work-item 8 reads W[8], but W has 3 values.'],
    ['own[x] = 1', 'Work-item 9 writes own[9], but own has 4 values.'],
    ['*(row + 21) = 1', 'Work-item 10 writes tile[4][1], but tile has 4 × 5 values.'],
    ['v = *(global float *)0', 'Work-item 11 reads through a null pointer.'],
    ['v = (*(global const float4 *)(src + 1)).x', expect.stringMatching(/^Work-item 12 reads src .* not aligned/)],
  ];

  test('names the array, the index and the work-item', async () => {
    const body = FAULTS.map(([code], item) => `  if (x == ${item}) ${code};`).join('\n');
    const tail = `if (x == 13) { get(src + 2, 20); put(line, 8); }
      if (x < 2) flag = x;
      if (x == 2) counts[1] = 1;
      if (x == 14) v = counts[1];
    }`;
    const found = await findings(
      `defines: { T: 8 }\nglobal: 16\nlocal: 8
args: { src: { shape: 16, fill: 1 }, ps: { shape: 4 }, counts: { shape: 2, fill: 0 }, c: { shape: 2, fill: 1 }, spare: { local: 32 } }`,
      [HEAD, body, tail].join('\n'),
    );
    expect(found.map(({ line, message }) => [line, message])).toEqual([
      [4, 'Work-item 13 reads src[22], but src has 16 values.'],
      [5, 'Work-item 13 writes line[8], but line has 8 values.'],
      ...FAULTS.map(([, message], at) => [12 + at, message]),
      [26, 'Data race: work-item 0 writes flag, and work-item 1 writes it, with no barrier between them.'],
      [27, 'Data race: work-item 2 writes counts[1], and work-item 14 reads it at line 28, from another work-group.'],
    ]);
  });

  test("has the parameter's name in its own step, and stands for the others on its line", async () => {
    const found = await findings(
      `global: [16, 16]\nargs: { a: { shape: 272, fill: 1 }, b: { shape: 256 } }
steps: [{ args: { src: a, dst: b } }, { args: { src: b, dst: a } }]`,
      `kernel void k(global const float *src, global float *dst) {
  const int i = get_global_id(1) * 16 + get_global_id(0);
  printf("Invalid read\\n\\tKernel: k\\n");
  dst[i] = src[i + 16];
}`,
    );
    expect(found.map(({ message }) => message)).toEqual([
      'Work-item (0, 15) reads src[256], but src has 256 values. The line goes out of bounds 16 times.',
    ]);
  });

  test('is not lost behind hundreds of others', async () => {
    const found = await findings(
      'global: 1024\nlocal: 64\nargs: { a: { shape: 1024 } }',
      `kernel void k(global int *a) {
  const int i = get_global_id(0);
  if (i < 900) a[i + 1024] = 1;
  if (i == 1023) a[-1] = 1;
}`,
    );
    expect(found.map(({ message }) => message)).toEqual([
      expect.stringContaining('900 times'),
      expect.stringContaining('a[-1]'),
    ]);
  });
});

test('an address comes apart into its allocation and an offset on either side', () => {
  for (let seed = 0; seed < 500; seed++) {
    const [block, offset] = [1 + ((hash32(seed, 0) >>> 0) % 60_000), hash32(seed, 1) | 0];
    expect(addressOf('global', (BigInt(block) << 48n) + BigInt(offset))).toEqual({ space: 'global', block, offset });
    expect(addressOf('private', (BigInt(block) << 32n) + BigInt(offset))).toEqual({ space: 'private', block, offset });
  }
});

test('a log that is cut or has lost lines still reads', () => {
  const source = '#line 1 "k.cl"\nkernel void k(global float *a) { a[9] = a[0]; }';
  const access = '\t  store float 1, float* %a\n\tAt line 2 (column 39) of input.cl:\n\t\n';
  const pointers = [{ name: 'a', bytes: 8, valueBytes: 4, address: String(2 ** 48) }];
  const launches = JSON.stringify([{ kernel: 'k', dimensions: 1, pointers }]);
  const lines =
    `Invalid write of size 4 at global memory address 0x1000000000024\n\tKernel: k\n\tEntity: Global(3,0,0)\n${access}
Write-write data race at global memory address 0x1000000000000\n\tKernel: k
\tFirst entity:  Global(1,0,0) Group(0,0,0)\n${access}\tSecond entity: Global(0,0,0) Group(0,0,0)\n${access}`.split(
      '\n',
    );
  const messages = (log) =>
    findingsOf(readLog(log, launches), { source, options: [] }, '/e.yaml').map(({ message }) => message);
  expect(messages(lines.join('\r\n'))).toEqual([
    expect.stringContaining('writes a[0]'),
    expect.stringContaining('a[9]'),
  ]);
  for (let seed = 0; seed < 300; seed++) {
    const text = lines.filter((_, at) => hash32(seed, at) % 6 !== 0).join('\n');
    const damaged = messages(text.slice(0, (hash32(seed, 99) >>> 0) % (2 * text.length)));
    expect(damaged.join()).not.toMatch(/undefined|NaN|Infinity/);
  }
});
