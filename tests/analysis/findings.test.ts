import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { summarise } from '../../app/analysis/statistics/statistics.ts';
import { findingsOf } from '../../app/present/findings.ts';
import { device, makeRun, range } from './runs.ts';

const texts = (run, kind) =>
  findingsOf(run)
    .filter((finding) => finding.kind === kind)
    .map(({ text }) => text);

describe('the best variant', () => {
  test('is named with its figure and its lead', () => {
    const run = makeRun({ axes: { tile: [1, 2, 4] }, outcome: ({ tile }) => 1e-3 / tile });
    expect(texts(run, 'best')).toEqual([
      'The fastest variant is tile=4 at 4.00 Mpx/s, 2.00× as fast as the next, tile=2.',
    ]);
  });

  test('comes with those that cannot be told from it', () => {
    const run = makeRun({
      axes: { tile: [1, 2, 4] },
      outcome: ({ tile }) => ({ 1: 2e-3, 2: 1.005e-3, 4: 1e-3 })[tile],
    });
    expect(texts(run, 'best')).toEqual([
      expect.stringMatching(/tile=4 at 1.00 Mpx\/s.* cannot be told from tile=2\.$/),
    ]);
  });

  test('is found for each device', () => {
    const outcome = ({ tile }, id) => (id === 'a' ? 1e-3 * tile : 1e-2 / tile);
    const run = makeRun({ axes: { tile: [1, 2] }, devices: [device('a'), device('b')], outcome });
    expect(findingsOf(run).filter(({ kind }) => kind === 'best')).toMatchObject([
      { deviceId: 'a', text: expect.stringContaining('On Card A, the fastest variant is tile=1') },
      { deviceId: 'b', text: expect.stringContaining('On Card B, the fastest variant is tile=2') },
    ]);
    expect(texts(run, 'effect')).toContain('Card A is 2.50× to 10.0× as fast as Card B in both matched pairs.');
  });

  test('is never the smallest problem just because it ends first', () => {
    const run = makeRun({ axes: { n: [1000, 1e6] }, outcome: ({ n }) => (n === 1000 ? 1e-3 : 0.1) });
    expect(texts(run, 'best')).toEqual(['The highest throughput is 10.0 Mpx/s, with n=1000000.']);
    expect(texts(run, 'effect')).toEqual([expect.stringContaining('n=1000000 reaches 10.0× the throughput of n=1000')]);
  });

  test('is not chosen across problems where the headline is no rate', () => {
    const run = makeRun({ axes: { n: [1000, 1e6] }, outcome: ({ n }) => n * 1e-6 });
    run.workloads[0].metrics.reverse();
    expect(findingsOf(run)).toEqual([]);
  });

  test('of many problems is the one that is beaten least', () => {
    const outcome = ({ n, tile }) => ((tile === 2) === n > 1 ? 1e-3 : 2e-3);
    const run = makeRun({ axes: { n: range(6), tile: [1, 2] }, outcome });
    expect(texts(run, 'best')[0]).toMatch(/safest choice is tile=2.* 5 of 6 problems/);
  });
});

describe('axes', () => {
  test('that matter are sized, and those that do not are named', () => {
    const axes = { memory: ['local', 'texture'], tile: [1, 2] };
    const run = makeRun({ axes, outcome: ({ memory }) => (memory === 'local' ? 1e-3 : 3e-3) });
    expect(texts(run, 'effect')).toEqual([
      'Memory mattered: memory=local is 3.00× as fast as memory=texture in both matched pairs.',
    ]);
    expect(texts(run, 'no-effect')).toEqual(['Tile made no measurable difference.']);
  });

  test('that apply to one side only do not hide an effect', () => {
    const axes = { memory: ['global', 'texture'], fetch: ['scalar', 'vector'] };
    const run = makeRun({ axes, outcome: ({ fetch }) => ({ scalar: 2e-3, vector: 1e-3 })[fetch] ?? 8e-3 });
    expect(texts(run, 'effect')[0]).toContain('memory=global is 4.00× to 8.00× as fast as memory=texture');
  });

  test('that cut both ways say so', () => {
    const axes = { type: ['float', 'double'], tile: [1, 2] };
    const run = makeRun({ axes, outcome: ({ type, tile }) => (type === 'float' ? 1e-3 * tile : 3e-3 / tile) });
    expect(texts(run, 'effect').join()).toContain('Tile mattered, in both directions');
  });

  test.each([{ noise: 0.4 }, { rounds: 2 }])('are unclear, not alike, with %o', (weakness) => {
    const run = makeRun({
      axes: { tile: [1, 2] },
      outcome: ({ tile }) => ({ seconds: 1e-3 + tile * 1e-4, ...weakness }),
    });
    expect(new Set(findingsOf(run).map(({ kind }) => kind))).toEqual(new Set(['unclear']));
  });

  test('do not matter for one stray verdict among many pairs', () => {
    const outcome = ({ tile, memory }) => (tile === 7 && memory === 'texture' ? 1.1e-3 : 1e-3);
    const run = makeRun({ axes: { memory: ['local', 'texture'], tile: range(20) }, outcome });
    expect([...texts(run, 'effect'), ...texts(run, 'best')]).toEqual([]);
  });
});

test('identical variants with random noise are seldom said to differ', async () => {
  const uniform = fc.integer({ min: 0, max: 1e6 });
  const draws = await fc.sample(fc.noBias(uniform), { seed: 3, numRuns: 200 * 16 * 6 });
  const round = () => [1e-3 * (0.8 + 0.4e-6 * draws.pop())];
  const misled = range(200).filter(() => {
    const run = makeRun({ axes: { type: ['float', 'double'], memory: ['local', 'texture'], tile: range(4) } });
    for (const result of run.results) {
      Object.assign(result.seconds, summarise(range(6, round)));
      result.metrics.mpixels = 1e-3 / result.seconds.median;
    }
    return texts(run, 'effect').length > 0;
  });
  // Each run has three axes, and each axis may mislead once in twenty.
  expect(misled.length).toBeLessThanOrEqual(30);
});

test('cautions count wrong, failed, unchecked and cached cases, but not unsupported ones', () => {
  const fates = [
    { status: 'wrong' },
    { status: 'crashed' },
    { status: 'unsupported' },
    { checked: false },
    { fitsInCache: true },
  ];
  const run = makeRun({ axes: { tile: range(5) }, outcome: ({ tile }) => fates[tile - 1], state: 'interrupted' });
  expect(texts(run, 'caution')).toEqual([
    '1 case gave a wrong answer and got no time.',
    '1 case crashed.',
    expect.stringContaining('1 of 2 timed cases was not checked'),
    expect.stringContaining('1 of 2 timed cases the working set may fit in cache'),
    expect.stringContaining('interrupted'),
  ]);
});

test('a run with one result or none claims nothing', () => {
  expect(findingsOf(makeRun())).toEqual([]);
  expect(findingsOf(makeRun({ results: [], state: 'running' }))).toEqual([]);
});
