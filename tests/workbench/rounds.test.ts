import { expect, test } from 'vitest';
import { summarise } from '../../app/analysis/statistics/statistics.ts';
import { policyFor, stopReason } from '../../app/workbench/schedule/policy.ts';
import { orderForRound } from '../../app/workbench/schedule/rounds.ts';

test('each round runs every case in a new order, with cases that share arrays together', () => {
  const target = {};
  const cases = Array.from({ length: 12 }, (_, index) => ({
    index,
    planned: { target },
    arraysKey: `set ${index % 3}`,
  }));
  const orders = [2, 3, 4, 5, 6].map((round) => orderForRound(cases, round));
  expect(new Set(orders.map((order) => order.map(({ index }) => index).join())).size).toBe(5);
  for (const order of orders) {
    expect(new Set(order).size).toBe(12);
    expect(order.filter((entry, at) => entry.arraysKey !== order[at - 1]?.arraysKey)).toHaveLength(3);
  }
});

test('sampling stops at a tight interval or a spent budget, but never before the least rounds', () => {
  const reason = (rounds, spent) => stopReason(policyFor(false), summarise(rounds.map((seconds) => [seconds])), spent);
  const noisy = [1, 1.3, 0.8, 1.2, 0.9, 1.1];
  expect(reason([1, 1, 1], 1000)).toBe('unfinished');
  expect(reason([1, 1.001, 1, 0.999, 1, 1], 0)).toBe('precision');
  expect(reason(noisy, 0)).toBe('unfinished');
  expect(reason(noisy, 1000)).toBe('budget');
});

test("sampling stops once the interval is finer than the device's resolution", () => {
  const timing = summarise([1, 1.3, 0.8, 1.2, 0.9, 1.1].map((share) => [share * 3e-7]));
  expect([0, 2e-7].map((finest) => stopReason(policyFor(false), timing, 0, finest))).toEqual(['unfinished', 'budget']);
});
