import { expect, test } from 'vitest';
import { Slabs } from '../../app/backends/opencl/slabs.ts';

test('an array of about 2 GiB or more is left to the driver', () => {
  const slabs = new Slabs(4096, () => {});
  expect([2 ** 31 - 2 ** 20, 2 ** 31, 2 ** 33].map((bytes) => slabs.take(bytes))).toEqual([null, null, null]);
  const { address, release } = slabs.take(2 ** 31 - 2 ** 22);
  expect(address % 4096n).toBe(0n);
  release();
  slabs.trim();
});
