import { expect, test } from 'vitest';
import { isClearLoser, isSettled, judgeRivals, pickFinalists } from '../../app/analysis/ranking/elimination.ts';
import { median, summarise } from '../../app/analysis/statistics/statistics.ts';
import { Search } from '../../app/tuning/search.ts';
import { completeSettings } from '../../app/tuning/settings.ts';
import { Space } from '../../app/tuning/space.ts';
import { range, runSearch } from './spaces.ts';

const axes = (ids, count) => [...ids].map((id) => ({ id, values: range(count) }));
const bowl = (params) => Object.values(params).reduce((total, value, at) => total + (value - 1 - at) ** 2 / 50, 1);

test.each(['exhaustive', 'random', 'adaptive'])('%s search goes on after a stop as if there was none', (strategy) => {
  const space = new Space(axes('abcd', 6), []);
  const whole = runSearch(space, strategy, 7, 40, bowl);
  for (const stop of [3, 25]) expect(runSearch(space, strategy, 7, 40, bowl, whole.slice(0, stop))).toEqual(whole);
  if (strategy !== 'exhaustive') expect(runSearch(space, strategy, 8, 40, bowl)).not.toEqual(whole);
});

test.each([
  ['exhaustive', 30],
  ['random', 30],
  ['adaptive', 11],
])('%s search foresees the next %i points', (strategy, count) => {
  const space = new Space(axes('abcd', 6), []);
  const search = new Search(space, strategy, 7);
  const foreseen = search.foresee(search.next(), 30).map((point) => space.paramsOf(point));
  expect(foreseen).toEqual(runSearch(space, strategy, 7, count + 1, bowl).slice(1));
});

test('in 10^9 points, where a third fail, the adaptive search closes in and learns to avoid failures', () => {
  const space = new Space(axes('abcdefghi', 10), []);
  const secondsOf = (params) => (params.a * params.b > 36 ? null : bowl(params));
  const [random, adaptive] = ['random', 'adaptive'].map((strategy) =>
    range(3).map((seed) => runSearch(space, strategy, seed, 150, secondsOf).map(secondsOf)),
  );
  const best = (runs) => median(runs.map((times) => Math.min(...times.filter(Boolean))));
  const failures = (runs) => runs.flat().filter((seconds) => seconds === null).length;
  expect(best(adaptive)).toBeLessThan(1.15);
  expect(best(random)).toBeGreaterThan(1.4);
  expect(failures(adaptive)).toBeLessThan(failures(random) / 3);
});

const timed = (index, ...rounds) => ({ index, seconds: summarise(rounds.map((seconds) => [seconds])) });

test('a case is dropped only if even its fastest launch is far behind', () => {
  expect(isClearLoser(timed(0, 1.3, 1.3, 1.3), 1, { deviceKind: 'gpu' })).toBe(true);
  expect(isClearLoser(timed(0, 1.3, 1.3, 1.3), 1, { deviceKind: 'cpu' })).toBe(false);
  expect(isClearLoser(timed(0, 9, 1.05, 9), 1, { deviceKind: 'gpu' })).toBe(false);
  const results = [timed(0, 3), timed(1, 1.2), timed(2, 1), timed(3, 1.1)];
  expect(pickFinalists(results, 8, { deviceKind: 'gpu' }).map(({ index }) => index)).toEqual([2, 3, 1]);
  expect(pickFinalists(results, 2, { deviceKind: 'gpu' }).map(({ index }) => index)).toEqual([2, 3]);
});

test('a search for the least energy is ranked and settled by joules, whatever the times', () => {
  const measured = (index, seconds, joules) => {
    const result = timed(index, ...range(6).map((round) => seconds + round / 1e4));
    result.seconds.readings = range(6).map((round) => ({ joules: joules + round / 1e4 }));
    return result;
  };
  const results = [measured(0, 1, 1.2), measured(1, 1.001, 1), measured(2, 0.5, 3)];
  const contest = { deviceKind: 'gpu', objective: 'energy' };
  expect(pickFinalists(results, 8, contest).map(({ index }) => index)).toEqual([1, 0]);
  expect(pickFinalists(results, 8, { deviceKind: 'gpu' }).map(({ index }) => index)).toEqual([2]);
  expect(judgeRivals([results[1], results[0]], contest)).toMatchObject([{ verdict: 'slower' }]);
});

test('a final is settled by verdicts, ties included, and not by noise', () => {
  const steady = (index, seconds) => timed(index, ...range(6).map((round) => seconds + round / 1e4));
  expect(isSettled([steady(0, 1), steady(1, 1.001), steady(2, 1.2)], { deviceKind: 'gpu' })).toBe(true);
  expect(isSettled([steady(0, 1), timed(1, 0.9, 1.4, 1, 1.3, 0.95, 1.2)], { deviceKind: 'gpu' })).toBe(false);
  expect(isSettled([timed(0, 1, 1), timed(1, 2, 2)], { deviceKind: 'gpu' })).toBe(false);
});

test('the default search is exhaustive only where the budget covers the space', () => {
  expect(completeSettings({}, [100])).toMatchObject({ strategy: 'exhaustive', maxCases: undefined });
  expect(completeSettings({}, [3000])).toMatchObject({ strategy: 'adaptive', maxCases: 300 });
  expect(completeSettings({}, [10, null])).toMatchObject({ strategy: 'adaptive', maxCases: 500 });
  expect(completeSettings({ maxCases: 3000 }, [3000]).strategy).toBe('exhaustive');
  expect(completeSettings({ maxSeconds: 9 }, [50])).toMatchObject({ strategy: 'adaptive', maxCases: undefined });
  expect(() => completeSettings({ strategy: 'exhaustive' }, [1e9])).toThrow(/this space has 1,000,000,000/);
});
