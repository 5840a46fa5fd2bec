import { expect, test } from 'vitest';
import { macrosAfter, splitOptions } from '../../app/c/options.ts';
import { selectedLanes } from '../../app/c/swizzles.ts';

test('options define and undefine macros in their order', () => {
  const options = splitOptions(['-D A -DB=x=y', '-w -U OLD -DC=1 -UC -DEMPTY=']);
  expect(macrosAfter(options, { OLD: '1', KEPT: '2' })).toEqual({ KEPT: '2', A: '1', B: 'x=y', EMPTY: '' });
});

test.each([
  ['wx', 4, [3, 0]],
  ['bgr', 3, [2, 1, 0]],
  ['s0F', 16, [0, 15]],
  ['hi', 3, [2, 3]],
  ['odd', 8, [1, 3, 5, 7]],
])('.%s of %i lanes', (swizzle, width, lanes) => {
  expect(selectedLanes(swizzle, width)).toEqual(lanes);
});
