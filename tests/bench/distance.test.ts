import { expect, test } from 'vitest';
import { distancesOf, effectOf } from '../../scripts/bench/mutants/distance.ts';

const floats = (...values) => new Map([['c', { type: 'float', data: Float32Array.from(values) }]]);
const ints = (...values) => new Map([['c', { type: 'int', data: Int32Array.from(values) }]]);

test.each([
  ['same', floats(1, NaN), floats(1, NaN)],
  ['rounding', floats(1, 1), floats(1, 1 + 2 ** -20)],
  ['changed', floats(1, 1), floats(1, 1 + 2 ** -19)],
  ['rounding', floats(1, 0), floats(1, 1e-7)],
  ['changed', floats(0, 0), floats(0, 1e-30)],
  ['changed', floats(1, 1), floats(1, NaN)],
  ['changed', ints(2 ** 30), ints(2 ** 30 + 1)],
])('a pair of outputs is judged %s', (effect, original, other) => {
  expect(effectOf(distancesOf(original, other), [])).toBe(effect);
});

test('a move is noise up to twice as far as the original strays itself', () => {
  const noise = distancesOf(floats(8, 8), floats(9, 8));
  expect(effectOf(distancesOf(floats(8, 8), floats(8, 6)), noise)).toBe('noise');
  expect(effectOf(distancesOf(floats(8, 8), floats(8, 5)), noise)).toBe('changed');
});

test('a distance counts the values that moved, and gives the largest move', () => {
  expect(distancesOf(floats(4, 4, 4, 4), floats(4, 5, 4, 4))).toMatchObject([
    { count: 1, length: 4, largest: 0.25, rms: 0.125 },
  ]);
});
