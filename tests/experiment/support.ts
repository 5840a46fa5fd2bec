import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { npyHeader } from '../../app/arrays/files/npy.ts';
import { tempHome, weir } from '../support/cli.ts';

/** Writes files in a new folder, and gives the path of the first. */
export function project(files) {
  const folder = tempHome();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return join(folder, Object.keys(files)[0]);
}

export const run = (file, args = [], options = {}) =>
  weir(['run', file, '--quick', '--device', 'pocl', '--json', ...args], options);

export const npy = (type, shape, data) => Buffer.concat([npyHeader({ type, shape }), Buffer.from(data.buffer)]);

export const TWICE = `__kernel void twice(__global const float *a, __global float *b) {
  int i = get_global_id(0);
  b[i] = 2 * a[i];
}
`;
