import { expect, test } from 'vitest';
import { judgeContended } from '../../app/analysis/statistics/contention.ts';
import { quantile, studentT95, summarise } from '../../app/analysis/statistics/statistics.ts';
import { judge } from '../../app/analysis/statistics/verdict.ts';
import { hash32 } from '../../app/arrays/random.ts';

let draws = 0;
const uniform = () => ((hash32(draws++, 7) >>> 0) + 0.5) / 2 ** 32;
const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

const side = (rounds, deviceKind = 'cpu') => ({ seconds: summarise(rounds.map((round) => [round])), deviceKind });
const noisy = (seconds, deviation) => Array.from({ length: 6 }, () => seconds * Math.exp(deviation * normal()));
const share = (test) => Array.from({ length: 2000 }, test).filter(Boolean).length / 2000;

test('quantiles and t values match the tables', () => {
  expect([0, 0.25, 0.5, 1].map((fraction) => quantile([4, 1, 3, 2], fraction))).toEqual([1, 1.75, 2.5, 4]);
  for (const [freedom, t] of [
    [1, 12.706],
    [2, 4.303],
    [3, 3.182],
    [5, 2.571],
    [30, 2.042],
  ]) {
    expect(Math.abs(studentT95(freedom) / t - 1)).toBeLessThan(0.01);
  }
});

test('the interval covers the true median about 19 times in 20', () => {
  const covered = share(() => {
    const [low, high] = side(noisy(1, 0.1)).seconds.interval;
    return low < 1 && high > 1;
  });
  expect(covered).toBeGreaterThan(0.92);
  expect(covered).toBeLessThan(0.99);
});

test('noise and drift are seldom called a change, and twice the time nearly always is', () => {
  const drifted = (seconds) => side(noisy(seconds * Math.exp(0.08 * normal()), 0.1));
  const verdictFor = (seconds) => judge(drifted(1), drifted(seconds), { sameRun: false }).verdict;
  expect(share(() => ['faster', 'slower'].includes(verdictFor(1)))).toBeLessThan(0.05);
  expect(share(() => verdictFor(2) === 'slower')).toBeGreaterThan(0.95);
});

test('many launches in few rounds prove nothing', () => {
  const twoRounds = (seconds) => ({
    seconds: summarise([Array(500).fill(seconds), Array(500).fill(seconds)]),
    deviceKind: 'gpu',
  });
  expect(judge(twoRounds(1), twoRounds(3), { sameRun: true })).toMatchObject({
    verdict: 'inconclusive',
    interval: null,
    obstacle: 'too-few-rounds',
  });
});

test('a verdict needs a least effect, and more of one between runs', () => {
  const verdictFor = (seconds, kind, sameRun) =>
    judge(side(Array(6).fill(1), kind), side(Array(6).fill(seconds), kind), { sameRun }).verdict;
  expect(verdictFor(1.01, 'gpu', true)).toBe('same');
  expect(verdictFor(0.96, 'gpu', true)).toBe('faster');
  expect(verdictFor(1.015, 'gpu', false)).toBe('same');
  expect(verdictFor(1.1, 'gpu', false)).toBe('slower');
  expect(verdictFor(1.17, 'cpu', false)).toBe('inconclusive');
});

test('one disturbed round does not hide a real change', () => {
  expect(judge(side([1, 1.01, 0.99, 1, 9]), side([2, 2.02, 1.98, 2, 2]), { sameRun: false }).verdict).toBe('slower');
});

test('the luckiest of ten identical cases is seldom called faster than any other', () => {
  const crowned = share(() => {
    const [best, ...rest] = Array.from({ length: 10 }, () => side(noisy(1, 0.2))).sort(
      (a, b) => a.seconds.median - b.seconds.median,
    );
    return rest.some((other) => judge(best, other, { sameRun: true, pickedFrom: 10 }).verdict === 'slower');
  });
  expect(crowned).toBeLessThan(0.06);
});

test('waiting for a core is no slowdown, and hides none in a long kernel', () => {
  const waited = (seconds, contention) => {
    const stretched = side(Array(6).fill(seconds * (1 + contention)));
    return { ...stretched, seconds: { ...stretched.seconds, contention: Array(6).fill(contention) } };
  };
  expect(judgeContended(waited(0.02, 0), waited(0.02, 1.5))).toMatchObject({
    speedup: expect.closeTo(1),
    verdict: 'inconclusive',
  });
  expect(judgeContended(waited(0.02, 1), waited(0.04, 0))).toMatchObject({
    speedup: expect.closeTo(0.5),
    verdict: 'slower',
  });
  expect(judgeContended(waited(1e-5, 0), waited(1e-5, 1.5)).verdict).toBe('inconclusive');
  expect(judgeContended(waited(1e-5, 0), waited(2e-5, 0.2)).verdict).toBe('slower');
});
