import { expect, test } from 'vitest';
import { createCacheFlush } from '../../app/engine/cache-flush.ts';
import { factsOf } from '../../app/engine/case-facts.ts';
import { findWorkload } from '../../app/workloads/index.ts';
import { workingSet } from '../../app/workloads/peak/sizes.ts';
import { cpu, openSession } from '../support/devices.ts';

const [MIB, GIB] = [2 ** 20, 2 ** 30];
const card = (name, more) => ({
  ...cpu.device,
  ...{ name, kind: 'gpu', cacheBytes: 32 * 1024, memoryBytes: 128 * GIB, maxAllocationBytes: 32 * GIB, ...more },
});
const firstOf = (workload, axis, device) => findWorkload(workload).defaults([device], false)[axis];

test.each([
  ['NVIDIA H200', 128],
  ['gfx90a:sramecc+:xnack-', 128],
  ['gfx942:sramecc+:xnack-', 256],
  ['gfx950', 256],
  ['AMD Instinct MI300X', 256],
])('sizes and the mark for %s allow for %i MiB of cache', (name, mebibytes) => {
  const [device, cache] = [card(name), mebibytes * MIB];
  expect(4 * firstOf('stream', 'n', device)[0]).toBe(2 * cache);
  expect(workingSet({ test: 'global', size: 'auto' }, device)).toBe(8 * cache);
  const fits = (bytes) =>
    factsOf({ arrays: { a: { type: 'uchar', shape: [bytes] } }, steps: [] }, device, { flushCache: false }).fitsInCache;
  expect([fits(cache), fits(cache + 1)]).toEqual([true, false]);
});

test("the flush reads twice an MI300's cache", () => {
  const session = openSession();
  const createBuffer = (bytes) => {
    throw new Error(`${Math.floor(bytes / MIB)} MiB`);
  };
  expect(() => createCacheFlush({ ...session, createBuffer }, card('gfx942'))).toThrow('512 MiB');
  session.release();
});

test('a card that cannot hold the large arrays gets smaller ones', () => {
  const sizesOn = (device) => [firstOf('bec-local', 'grid', device)[0], firstOf('offload', 'n', device).at(-1)];
  expect(sizesOn(card('Large'))).toEqual(['256x256x256', 2 ** 26]);
  expect(sizesOn(card('Small', { memoryBytes: 512 * MIB, maxAllocationBytes: 128 * MIB }))).toEqual([
    '128x128x128',
    2 ** 24,
  ]);
});
