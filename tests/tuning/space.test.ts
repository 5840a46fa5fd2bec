import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expandAxes, paramsKey } from '../../app/model/workloads/axes.ts';
import { problemsOf } from '../../app/tuning/problems.ts';
import { Space } from '../../app/tuning/space.ts';
import { stream } from '../../app/workloads/stream/stream.ts';
import { distinct, range, runSearch } from './spaces.ts';

const ids = [...'abcdefghi'];
const billion = ids.map((id) => ({ id, values: range(10) }));
const sum = (params, axes) => axes.reduce((total, id) => total + params[id], 0);

test('every search visits exactly the allowed configurations, once each', async () => {
  const axes = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 4 });
  const rules = fc.array(fc.tuple(fc.subarray(ids.slice(0, 4)), fc.integer({ min: 2, max: 5 })), { maxLength: 3 });
  const strategies = fc.constantFrom('exhaustive', 'random', 'adaptive');
  const property = fc.property(axes, rules, strategies, fc.nat(), (counts, given, strategy, seed) => {
    const dimensions = counts.map((count, at) => ({ id: ids[at], values: range(count) }));
    const conditions = given.map(([named, divisor]) => {
      const read = named.filter((id) => ids.indexOf(id) < counts.length);
      return { axes: read, holds: (params) => (sum(params, read) + 1) % divisor !== 0 };
    });
    const all = expandAxes(dimensions, Object.fromEntries(dimensions.map(({ id, values }) => [id, values])));
    const allowed = all.filter((params) => conditions.every(({ holds }) => holds(params)));

    const space = new Space(dimensions, conditions);
    expect(space.size).toBe(allowed.length);
    const tried = runSearch(space, strategy, seed, Infinity, ({ a }) => (a === 2 ? null : a));
    expect(tried.map(paramsKey).sort()).toEqual(allowed.map(paramsKey).sort());
  });
  await fc.assert(property, { seed: 5, numRuns: 150 });
});

test('10^9 points are counted and sampled evenly from a few hundred checks', () => {
  let checks = 0;
  const below = (x, y) => ({ axes: [x, y], holds: (params) => ++checks > 0 && params[x] < params[y] });
  expect(new Space(billion, []).size).toBe(1e9);
  const space = new Space(billion, [below('a', 'b'), below('c', 'd')]);
  expect(space.size).toBe(45 * 45 * 1e5);

  const tried = runSearch(space, 'random', 1, 4500, () => 1);
  expect(checks).toBeLessThan(300);
  expect(distinct(tried)).toBe(4500);
  // Nine of the 45 pairs have a = 1; choosing a first and b after it would give one in nine.
  expect(tried.filter(({ a }) => a === 1).length / 4500).toBeCloseTo(9 / 45, 1.4);
});

test('conditions that allow 10 of 10^9 points find all ten', () => {
  const chain = ids.slice(1).map((id, at) => ({ axes: [id, ids[at]], holds: (p) => p[id] === p[ids[at]] }));
  const tried = runSearch(new Space(billion, chain), 'adaptive', 1, 50, () => 1);
  expect(tried.map((params) => sum(params, ids) / 9).sort((a, b) => a - b)).toEqual(range(10));
});

test.each(['random', 'adaptive'])('%s search lives with one condition on all axes that allows 1 in 20,000', (name) => {
  const space = new Space(billion, [{ axes: ids, holds: (params) => sum(params, ids) >= 81 }]);
  expect(space.size).toBeNull();
  const tried = runSearch(space, name, 1, 25, ({ a, b }) => a + b);
  expect(distinct(tried)).toBe(25);
  expect(tried.every((params) => sum(params, ids) >= 81)).toBe(true);
});

test('an axis that does not apply is absent, and each problem has its own space', () => {
  const values = {
    ...{ op: ['triad', 'dot'], type: ['float'], n: [4096], layout: ['buffer', 'image2d'], width: [1, 4] },
    ...{ access: ['pointer', 'vloadn'], store: ['plain', 'streaming'], group: ['auto', 64], items: ['auto'] },
  };
  const problems = problemsOf(stream, values);
  expect(problems.map(({ problem }) => problem.op)).toEqual(['triad', 'dot']);
  const tried = problems.flatMap(({ space }) => runSearch(space, 'exhaustive', 1, Infinity, () => 1));
  expect(tried.map(paramsKey).sort()).toEqual(expandAxes(stream.info.axes, values).map(paramsKey).sort());
});
