import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../app/model/errors.ts';
import { formatAxisValue } from '../../app/model/format.ts';
import {
  expandAxes,
  findAxis,
  paramsKey,
  parseAxisValue,
  parseAxisValues,
  parseNumber,
} from '../../app/model/workloads/axes.ts';
import { stream } from '../../app/workloads/stream/stream.ts';

const axis = (id) => findAxis(stream.info, id);

test('numbers are read as people type them', () => {
  expect(['1000', '1_000', '1e3', '2^20', '2**4', '64Mi', '-.5'].map(parseNumber)).toEqual([
    1000,
    1000,
    1000,
    2 ** 20,
    16,
    2 ** 26,
    -0.5,
  ]);
  expect(['', ' ', '0x10', '1,000', '16M', 'Infinity', '1e', '_1'].map(parseNumber).every(Number.isNaN)).toBe(true);
});

test('each value has one spelling', () => {
  expect(
    parseAxisValues(stream.info, { op: [' Triad', 'triad'], group: ['16 X 16', '16×16', '0256'], n: ['1Ki', 1024] }),
  ).toEqual({
    op: ['triad'],
    group: ['16x16', 256],
    n: [1024],
  });
});

test('a printed size reads back as itself', async () => {
  const sizes = fc.oneof(
    fc.integer({ min: 1, max: 2 ** 40 }),
    fc.nat(40).map((power) => 2 ** power),
  );
  await fc.assert(
    fc.property(sizes, (n) => parseAxisValue(axis('n'), formatAxisValue(n)) === n),
    { seed: 2 },
  );
});

test('any text is either refused as input or accepted for good', async () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.stringMatching(/^[0-9xe^_.+-]{1,8}$/));
  await fc.assert(
    fc.property(fc.constantFrom(...stream.info.axes), text, (someAxis, given) => {
      let value;
      try {
        value = parseAxisValue(someAxis, given);
      } catch (error) {
        return error instanceof InputError && error.message.includes(someAxis.id);
      }
      return parseAxisValue(someAxis, value) === value;
    }),
    { seed: 3, numRuns: 3000 },
  );
});

test('an axis that does not apply adds no cases and no parameter', () => {
  const values = {
    ...stream.defaults([], true),
    layout: ['buffer', 'image2d'],
    width: [4],
    access: ['pointer', 'vloadn'],
  };
  expect(expandAxes(stream.info.axes, values).map(({ layout, access, store }) => [layout, access, store])).toEqual([
    ['buffer', 'pointer', 'plain'],
    ['buffer', 'pointer', 'streaming'],
    ['buffer', 'vloadn', undefined],
    ['image2d', undefined, undefined],
  ]);
});

test('a vast product is refused without being listed', () => {
  const many = Array.from({ length: 4000 }, (_, at) => at + 1);
  expect(() =>
    expandAxes(stream.info.axes, { ...stream.defaults([], true), n: many, group: many, items: many }),
  ).toThrow(/at most 10,000 cases/);
});

test('the key of parameters ignores their order, but not their types', () => {
  expect(paramsKey({ a: 1, b: 2 })).toBe(paramsKey({ b: 2, a: 1 }));
  expect(paramsKey({ a: 1 })).not.toBe(paramsKey({ a: '1' }));
});
