import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readNpy } from '../../app/arrays/files/npy.ts';
import { tempHome, weir } from '../support/cli.ts';

// Doubling adds one to the exponent. OFF is then added to one value, in steps of the format.
test.each([
  ['bfloat16', 'ushort', 7, 24],
  ['fp8_e4m3', 'uchar', 3, 3],
  ['fp8_e5m2', 'uchar', 2, 3],
])('%s passes within a step, fails beyond its tolerance, and is saved as floats', async (type, word, fraction, far) => {
  const home = tempHome();
  writeFileSync(
    join(home, 'k.cl'),
    `__kernel void k(__global const ${word} *x, __global ${word} *y) {
      int i = get_global_id(0);
      y[i] = x[i] + (1 << ${fraction}) + (i == 5) * OFF;
    }`,
  );
  writeFileSync(
    join(home, 'k.yaml'),
    `source: k.cl\ndefines: { OFF: [0, 1, ${far}] }\nglobal: [64]\nexpect: { y: '2 * x[i]' }
args: { x: { type: ${type}, shape: [64], fill: 1 + i / 16 }, y: { type: ${type}, shape: [64] } }`,
  );
  const run = (...more) => weir(['run', 'k.yaml', '--device', 'pocl', '--quick', '--json', ...more], { home });
  const { results } = (await run()).json;
  expect(results.map(({ status }) => status)).toEqual(['ok', 'ok', 'wrong']);
  expect(results.flatMap(({ warnings = [] }) => warnings).join()).not.toContain('tolerance');
  await run('--set', 'OFF=0', '--save-outputs', 'out');
  const { values } = readNpy(join(home, 'out', 'y.npy'));
  expect([values[0], values[8], values[48]]).toEqual([2, 3, 8]);
});
