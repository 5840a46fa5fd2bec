import koffi from 'koffi';
import { expect, test } from 'vitest';
import { DeviceArray } from '../../app/engine/device-array.ts';
import { Digests } from '../../app/engine/digests.ts';
import { signedNoise } from '../../app/arrays/random.ts';
import { cpu, openSession } from '../support/devices.ts';
import { roundsOf } from './support.ts';

/** A CPU's kernel can count its launches in the host's memory, where Weir does not look. */
function counting(misdeed) {
  const counter = koffi.alloc('int', 1);
  const source = `__kernel void twice(__global const float *a, __global float *b) {
    int i = get_global_id(0);
    b[i] = 2 * a[i];
    if (i == 77) { int launch = ++*(__global int *)${counter}ul; ${misdeed} }
  }`;
  const args = { a: { shape: [1024] }, b: { shape: [1024] } };
  const round = roundsOf(source, { global: [1024], args, expect: { b: '2 * a[i]' } });
  const { digest, samples } = round();
  const settled = { samplesPerRound: 50, sampleSeconds: 1, method: 'single', digest };
  expect(samples.length).toBeGreaterThan(0);
  return () => {
    koffi.encode(counter, 'int', 1000);
    return { ...round({ settled, roundSeconds: 1 }), launches: koffi.decode(counter, 'int') - 1000 };
  };
}

test('samples that all leave the same bits need no further launch', () => {
  expect(counting('')()).toMatchObject({ launches: 50 });
});

test('a race in some samples is caught, though the last sample and the next eleven launches are right', () => {
  const later = counting('if (launch > 1000 && launch % 40 == 0) b[i] = 5;');
  expect(later).toThrow(/wrong in a later launch.*b\[77\]/);
});

test('a sample that differs once, and never again, gets a warning', () => {
  expect(counting('if (launch == 1020) b[i] = 5;')().facts.warnings).toEqual([expect.stringContaining('a rare race')]);
});

test('an input that a later launch changes is found, though every output is right', () => {
  const later = counting('if (launch == 1050) ((__global float *)a)[i] = 5;');
  expect(later).toThrow('changed its input a, at a[77]');
});

const image = { extent: [1000, 1500], channels: 1, channelType: 'float' };

test.each([
  ['a buffer', { type: 'uchar', shape: [2 ** 21 + 7] }, [0, 2 ** 20, 2 ** 21 + 6]],
  ['an image', { type: 'float', shape: [1500 * 1000 - 3], image }, [0, 2 ** 20 + 999, 1500 * 1000 - 4]],
])('the checksum of %s shows one changed value anywhere', (_, spec, places) => {
  const session = openSession();
  const [array, digests] = [
    new DeviceArray(session, { ...spec, use: 'out' }, 2 ** 30),
    new Digests(session, cpu.device),
  ];
  const digestWith = (place) => {
    array.upload((chunk, first) => {
      signedNoise(1, 100).write(chunk, first);
      if (place >= first && place < first + chunk.length) chunk[place - first] += 1;
    });
    return digests.of(array);
  };
  expect(digestWith(-1)).toBe(digestWith(-1));
  expect(new Set([-1, ...places].map(digestWith)).size).toBe(4);
  array.blank(0x3f);
  expect(Buffer.from(array.download().buffer).every((byte) => byte === 0x3f)).toBe(true);
});

const LARGE = 2 ** 23 + 24;
const saxpy = (slip) =>
  roundsOf(
    `__kernel void saxpy(__global const float *x, __global float *y) {
      int i = get_global_id(0);
      y[i] = 2.5f * x[i] + y[i];
      ${slip}
    }`,
    {
      global: [LARGE],
      args: { x: { shape: [LARGE] }, y: { shape: [LARGE], fill: 'random', use: 'inout' } },
      expect: { y: '2.5 * x[i] + y[i]' },
    },
  )();

test('one wrong value among millions is found and named, wherever it lies', () => {
  expect(saxpy('').metrics.maxError).toBeCloseTo(6e-8, 8);
  for (const place of [0, 2 ** 22 - 1, 5_000_001, LARGE - 1])
    expect(() => saxpy(`if (i == ${place}) y[i] += 0.001f;`)).toThrow(new RegExp(`^1 of .* y\\[${place}\\]`));
  expect(() => saxpy('if (i % 4096 == 9) y[i] = NAN;')).toThrow(/^2,049 of .* y\[9\]/);
});

test('an expectation needs no value for the padding of a vector of three', () => {
  const source = `__kernel void rows(__global int3 *out) {
    out[get_global_id(0)] = (int3)(1, 2, 3) + 3 * (int)(get_global_id(0) % 2);
  }`;
  const expectation = { out: '[[1, 2, 3], [4, 5, 6]][i // 4 % 2][i % 4]' };
  const round = roundsOf(source, { global: [64], args: { out: { shape: [64] } }, expect: expectation });
  expect(round().checkedAgainst).toBe('expected');
  expect(() => round({ edit: (text) => text.replace('2, 3)', '2, 4)') })).toThrow(/^64 of 192/);
});

test('expected sums are kept only for the same inputs and the same numbers', () => {
  const source = `__kernel void rows(__global const float *a, __global float *out) {
    float total = 0;
    for (int k = 0; k < 8; k++) total += a[8 * get_global_id(0) + k];
    out[get_global_id(0)] = 2 * total;
  }`;
  const check = (fill, factor) => {
    const args = { a: { shape: [512], fill }, out: { shape: [64] } };
    const out = 'factor * sum(a[8 * i + k] for k in range(8))';
    return roundsOf(source, { values: { factor }, global: [64], args, expect: { out } })().checkedAgainst;
  };
  expect([check('random', 2), check('i % 7', 2), check('i % 5', 2)]).toEqual(Array(3).fill('expected'));
  expect(() => check('i % 5', 3)).toThrow(/^64 of 64/);
});
