import { expect, test } from 'vitest';
import { isClear, judgePaired } from '../../app/analysis/statistics/paired.ts';
import { uniform } from '../../app/arrays/random-fills.ts';

const side = { deviceKind: 'cpu', seconds: { median: 1e-3, rounds: [] } };

/** Samples until the verdict is clear. One round in ten is disturbed, by ten times the usual noise. */
function verdictOf(speedup, noise, seed) {
  let draws = 0;
  const draw = () => uniform(draws++, seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - draw())) * Math.cos(2 * Math.PI * draw());
  const speedups = [];
  for (;;) {
    speedups.push(speedup * Math.exp(normal() * noise * (draw() < 0.1 ? 10 : 1)));
    const judgement = judgePaired(side, side, speedups);
    if (speedups.length >= 100 || (speedups.length >= 10 && isClear(judgement))) return judgement.verdict;
  }
}

const share = (speedup, noise, ...verdicts) =>
  Array.from({ length: 300 }, (_, seed) => verdictOf(speedup, noise, seed)).filter((each) => verdicts.includes(each))
    .length / 300;

test.each([0.002, 0.03, 0.3])(
  'with a noise of %f, stopping early calls at most 1 identical pair in 100 different',
  (noise) => {
    expect(share(1, noise, 'faster', 'slower')).toBeLessThanOrEqual(0.01);
  },
);

test('a small change is found, and is never called the same', () => {
  expect(share(1 / 1.05, 0.03, 'slower')).toBeGreaterThan(0.95);
  expect(share(1.02, 0.003, 'faster')).toBeGreaterThan(0.95);
  expect(share(1.05, 0.1, 'same')).toBe(0);
  expect(share(1, 0.003, 'same')).toBeGreaterThan(0.99);
});

test('four rounds carry no verdict', () => {
  expect(judgePaired(side, side, [2, 2, 2, 2])).toMatchObject({ verdict: 'inconclusive', obstacle: 'too-few-rounds' });
});
