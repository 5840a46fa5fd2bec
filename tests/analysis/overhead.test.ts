import { expect, test } from 'vitest';
import { summarise } from '../../app/analysis/statistics/statistics.ts';
import { judge } from '../../app/analysis/statistics/verdict.ts';

const WOBBLE = [0.998, 1, 1.002, 0.999, 1.001, 1];

function side(deviceKind, microseconds, { fastest = microseconds, ...more } = {}) {
  const seconds = summarise(WOBBLE.map((wobble) => [wobble * microseconds * 1e-6]));
  return { deviceKind, seconds: { ...seconds, min: fastest * 1e-6, ...more } };
}
const held = (microseconds, passes = 64) =>
  side('gpu', microseconds, { method: 'held', batch: { passes, launches: 1 } });
const verdictOf = (baseline, candidate) => judge(baseline, candidate, { sameRun: true }).verdict;

test('held kernels 0.6 µs apart are told apart, unless their batches explain it', () => {
  expect(verdictOf(held(2.6), held(2))).toBe('faster');
  expect(verdictOf(held(3.4, 1), held(2))).toBe('inconclusive');
});

test("a time with the host's launch cost is not judged against one without", () => {
  expect(verdictOf(side('gpu', 7), held(2))).toBe('inconclusive');
  expect(verdictOf(held(2), side('gpu', 7, { method: 'single' }))).toBe('inconclusive');
  const manyShort = side('gpu', 7000, { method: 'single', batch: { passes: 1, launches: 1000 } });
  expect(verdictOf(manyShort, held(90, 4))).toBe('inconclusive');
});

test('a long launch hides the launch cost by itself', () => {
  expect(verdictOf(side('gpu', 400), held(90, 4))).toBe('faster');
});

test('on a CPU, a thread switch in most samples is no finding, and more work still is', () => {
  expect(verdictOf(side('cpu', 9.7, { fastest: 0.9 }), side('cpu', 0.9))).toBe('inconclusive');
  const busy = { contention: WOBBLE.map(() => 3) };
  expect(verdictOf(side('cpu', 0.9, busy), side('cpu', 9.7, busy))).toBe('inconclusive');
  expect(verdictOf(side('cpu', 9.7), side('cpu', 0.9))).toBe('faster');
  expect(verdictOf(side('cpu', 400, busy), side('cpu', 200, busy))).toBe('faster');
});
