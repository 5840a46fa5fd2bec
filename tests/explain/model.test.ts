import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { explanationOf } from '../../app/explain/diagnose/explanation.ts';
import { occupancyOf } from '../../app/explain/diagnose/occupancy.ts';
import { hardwareOf } from '../../app/explain/hardware.ts';
import { Layout, LOG_WORDS } from '../../app/explain/log.ts';
import { chooseLaunches } from '../../app/explain/sampling.ts';
import { Footprint } from '../../app/explain/trace/footprint.ts';
import { measure } from '../../app/explain/trace/measure.ts';
import { sum } from '../../app/model/lists.ts';
import { range } from '../../app/plan/code.ts';
import { h200 } from '../support/nvrtc.ts';

const hardware = hardwareOf('nvidia', h200, 90);
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20, numRuns: 300 });

describe('local memory takes the wavefronts that Nsight Compute counted on an H200', () => {
  // Loads of 4, 8 and 16 bytes, then stores.
  test.each([
    ['one address', () => 0, [1, 1, 2, 1, 2, 4]],
    ['neighbours', (i) => i, [1, 2, 4, 1, 2, 4]],
    ['pairs', (i) => i >> 1, [1, 1, 2, 1, 2, 4]],
    ['i % 4', (i) => i % 4, [1, 2, 4, 1, 2, 4]],
    ['every second', (i) => 2 * i, [2, 4, 8, 2, 4, 8]],
    ['a column', (i) => 32 * i, [32, 32, 32, 32, 32, 32]],
    ['pairs that conflict', (i) => (i % 2) * 16, [1, 4, 8, 1, 4, 8]],
    ['17 work-items', (i) => (i < 17 ? i : NaN), [1, 2, 3, 1, 2, 3]],
  ])('%s', (_, index, counted) => {
    const wavefronts = (kind) => (bytes) =>
      measure(
        range(32).map((i) => bytes * index(i)),
        bytes,
        { space: 'local', kind },
        hardware,
      ).wavefronts;
    expect([...[4, 8, 16].map(wavefronts('read')), ...[4, 8, 16].map(wavefronts('write'))]).toEqual(counted);
  });
});

test('sectors and footprints are those of the bytes, counted one by one', () =>
  check(
    fc.array(fc.integer({ min: 0, max: 600 }), { minLength: 1, maxLength: 32 }),
    fc.constantFrom(1, 2, 4, 16, 48),
    (indices, bytes) => {
      const addresses = indices.map((index) => index * bytes);
      const touched = new Set(addresses.flatMap((address) => range(bytes).map((at) => address + at)));
      const sectors = new Set([...touched].map((byte) => byte >> 5)).size;
      expect(measure(addresses, bytes, { space: 'global', kind: 'read' }, hardware)).toMatchObject({
        sectors,
        idealSectors: Math.ceil(touched.size / 32),
      });
      const footprint = new Footprint(32);
      expect(footprint.add(addresses, bytes)).toEqual({ newBytes: touched.size, newSectors: sectors });
      expect(footprint.add(addresses, bytes)).toEqual({ newBytes: 0, newSectors: 0 });
    },
  ));

test('the sampled groups stand for all, and their log fits', () =>
  check(
    fc.integer({ min: 1, max: 2 ** 30 }),
    fc.constantFrom(1, 7, 64, 1024),
    fc.array(fc.nat(10 ** 6), { minLength: 1, maxLength: 300 }),
    fc.boolean(),
    (groups, groupSize, counts, isSecond) => {
      const layout = new Layout(
        { groups, groupSize, siteCount: counts.length, words: LOG_WORDS },
        isSecond ? counts : undefined,
      );
      const slots = layout.slots.filter(Boolean);
      expect(sum(slots, ({ weight }) => weight)).toBe(groups);
      expect(new Set(slots.map(({ group }) => group).filter((group) => group >= 0 && group < groups)).size).toBe(
        slots.length,
      );
      expect(layout.words).toBeLessThanOrEqual(LOG_WORDS);
    },
  ));

test('the recorded launches stand for all work-items', () =>
  check(
    fc.array(fc.record({ kernel: fc.constantFrom('a', 'b'), global: fc.tuple(fc.integer({ min: 1, max: 5000 })) }), {
      minLength: 1,
      maxLength: 200,
    }),
    (steps) => {
      const scaled = sum([...chooseLaunches(steps)], ([at, weight]) => weight * steps[at].global[0]);
      expect(scaled).toBeCloseTo(
        sum(steps, ({ global }) => global[0]),
        3,
      );
    },
  ));

test.each([
  [256, 32, 0, 1, 'none'],
  [256, 128, 0, 0.25, 'registers'],
  [64, 32, 48 * 1024, 0.125, 'local-memory'],
  [32, 32, 0, 0.5, 'group-size'],
])(
  'groups of %d with %d registers and %d bytes fill %d of an H200',
  (groupSize, registers, localBytes, share, limit) => {
    expect(occupancyOf({ groupSize, registers, localBytes }, hardware)).toEqual({ share, limit });
  },
);

test('a kernel at its ceiling has nothing to gain, and the same one short of it is blamed', () => {
  const place = { file: 'k.cl', line: 1, column: 1 };
  const counts = { neededBytes: 4e9, sectorBytes: 4e9 };
  const kernel = {
    ...place,
    name: 'k',
    launches: 1,
    groups: 1e6,
    groupSize: 8,
    items: 8e6,
    localBytes: 0,
    sampledGroups: 1,
  };
  const parts = {
    accesses: [],
    work: [],
    branches: [],
    arrays: [],
    imageCalls: [],
    imageBytes: 0,
    buffers: [{ name: 'a', isWritten: false, counts }],
  };
  const observation = {
    kernels: [{ ...kernel, ...parts }],
    launches: 1,
    waits: 0,
    outputs: 'same',
    unseen: [],
    sources: [],
  };
  const after = (median) =>
    explanationOf(
      { observation, hardware, device: h200, result: { seconds: { median } }, ceilings: { memory: { value: 4200 } } },
      null,
    );
  expect(after(1e-3)).toMatchObject({ isAtCeiling: true, bound: 'memory', diagnoses: [] });
  expect(after(1e-2)).toMatchObject({ isAtCeiling: false, bound: 'latency', diagnoses: [{ kind: 'low-occupancy' }] });
});
