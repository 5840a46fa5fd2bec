import { describe, expect, test } from 'vitest';
import { compareRuns } from '../../app/analysis/compare/compare.ts';
import { applyGate } from '../../app/analysis/compare/gate.ts';
import { InputError } from '../../app/model/errors.ts';
import { device, LARGE_AXES, makeRun, range } from './runs.ts';

function compare(request, ...runs) {
  const sources = new Map(runs.flatMap((run) => run.results).map((each) => [each.sourceHash, each.evidence.source]));
  return compareRuns({ runs: runs.map(({ id }) => id), ...request }, runs, (hash) => sources.get(hash) ?? null);
}
const compareTwo = (before, after) => compare({ by: 'run' }, makeRun(before), makeRun({ id: 'run2', ...after }));
const reasons = ({ unmatched }) => unmatched.map(({ side, reason }) => `${side}: ${reason}`);

describe('run against run', () => {
  test('matches cases by parameters, whatever their order', () => {
    const { rows, pairings } = compareTwo(
      { axes: { tile: [1, 2, 8] } },
      { axes: { tile: [8, 2, 1] }, outcome: ({ tile }) => tile * 0.5e-3 },
    );
    expect(rows.map(({ params, speedup, verdict }) => [params.tile, speedup, verdict])).toEqual([
      [8, 0.25, 'slower'],
      [2, 1, 'same'],
      [1, 2, 'faster'],
    ]);
    expect(pairings[0].geometricMean).toBeCloseTo(Math.cbrt(0.5));
    expect(pairings[0].differences).toEqual([]);
  });

  test('pairs the only devices of two runs, and otherwise the same device', () => {
    expect(compareTwo({}, { devices: [device('b')] }).rows).toHaveLength(1);
    const comparison = compareTwo({}, { devices: [device('b'), device('a')] });
    expect(comparison.rows.map(({ candidate }) => candidate.device.id)).toEqual(['a']);
    expect(reasons(comparison)).toEqual(['candidate: the baseline did not run on this device']);
  });

  test('says why a case has no partner', () => {
    expect(reasons(compareTwo({}, { axes: { n: [5] } }))).toEqual([
      'baseline: only n differs',
      'candidate: only n differs',
    ]);
    expect(reasons(compareTwo({}, { axes: { n: [5], tile: [2] } }))[1]).toContain('no case with n=5 tile=2');
    expect(reasons(compareTwo({}, { outcome: () => ({ status: 'wrong' }) }))).toEqual([
      'baseline: its partner was wrong',
      'candidate: it was wrong',
    ]);
  });

  test('lists what else differs', () => {
    const outcome = () => ({ buildOptions: ['-DA', '-cl-mad-enable'] });
    const after = {
      devices: [device('a', 'Card A', '2.0')],
      weirVersion: '0.2.0',
      request: { flushCache: true },
      outcome,
    };
    expect(compareTwo({ outcome: () => ({ buildOptions: ['-DA'] }) }, after).pairings[0].differences).toEqual([
      { what: 'driver', baseline: '1.0', candidate: '2.0' },
      { what: 'Weir version', baseline: '0.1.0', candidate: '0.2.0' },
      { what: 'build options', baseline: 'none of these', candidate: '-cl-mad-enable' },
      { what: 'cache flush', baseline: 'off', candidate: 'on' },
    ]);
  });

  test('shows one edit once, however many variants it touches', () => {
    const edited = (line) => ({
      axes: { tile: range(100) },
      outcome: ({ tile }) => ({ source: `#define TILE ${tile}\n${line}\n` }),
    });
    const [{ sourceDiffs, undiffedCaseCount }] = compareTwo(edited('a + b'), edited('a - b')).pairings;
    expect(sourceDiffs).toHaveLength(1);
    expect(sourceDiffs[0].diff).toContain('-a + b\n+a - b\n');
    expect(sourceDiffs[0].caseCount + undiffedCaseCount).toBe(100);
  });

  test('accounts for every case of two large runs', () => {
    const { rows, unmatched } = compareTwo(
      { axes: LARGE_AXES },
      { axes: { ...LARGE_AXES, tile: range(10, (at) => at + 6) } },
    );
    expect([rows.length, unmatched.length]).toEqual([240, 480]);
  });
});

describe('device against device', () => {
  const devices = [device('gpu0', 'Acme Rocket'), device('gpu1', 'Acme Snail')];
  const run = makeRun({ devices, outcome: (_, id) => (id === 'gpu0' ? 1e-3 : 4e-3) });

  test('takes an id or part of a name', () => {
    expect(compare({ by: 'device', baseline: 'snail' }, run).rows).toMatchObject([{ speedup: 4, verdict: 'faster' }]);
    expect(compare({ by: 'device', baseline: 'gpu0' }, run).rows).toMatchObject([{ speedup: 0.25 }]);
  });

  test('reaches across runs', () => {
    const runs = devices.map((each) => makeRun({ id: each.id, devices: [each] }));
    expect(compare({ by: 'device', baseline: 'gpu1' }, ...runs).rows).toMatchObject([
      { baseline: { runId: 'gpu1' }, candidate: { runId: 'gpu0' } },
    ]);
  });

  test('refuses an unknown, ambiguous or lone device', () => {
    expect(() => compare({ by: 'device', baseline: 'Acme Rockit' }, run)).toThrow('Did you mean "Acme Rocket"?');
    expect(() => compare({ by: 'device', baseline: 'acme' }, run)).toThrow('several devices');
    expect(() => compare({ by: 'device', baseline: 'a' }, makeRun())).toThrow(InputError);
  });
});

describe('value against value', () => {
  const axes = { memory: ['global', 'local', 'texture'], fetch: ['scalar', 'vector'], n: [2 ** 20] };
  const run = makeRun({ axes, outcome: ({ fetch }) => ({ scalar: 2e-3, vector: 1e-3 })[fetch] ?? 4e-3 });

  test('lets an absent axis match any value', () => {
    const { rows, unmatched } = compare({ by: 'axis', axis: 'memory', baseline: 'global', candidate: 'texture' }, run);
    expect(rows.map(({ params, speedup }) => [params.fetch, speedup])).toEqual([
      ['scalar', 0.5],
      ['vector', 0.25],
    ]);
    expect(unmatched).toEqual([]);
  });

  test('takes every other value where none is named', () => {
    const { pairings } = compare({ by: 'axis', axis: 'memory', baseline: 'local' }, run);
    expect(pairings.map(({ candidate }) => candidate)).toEqual(['memory=global', 'memory=texture']);
  });

  test('compares the rate across a problem axis', () => {
    const sizes = makeRun({ axes: { n: [2 ** 20, 2 ** 22] }, outcome: ({ n }) => n * 1e-9 });
    expect(compare({ by: 'axis', axis: 'n', baseline: '2^20' }, sizes).rows).toMatchObject([
      { speedup: expect.closeTo(1), verdict: 'same', rate: { id: 'mpixels' } },
    ]);
  });

  test.each([
    [{ axis: 'memroy', baseline: 'local' }, 'Did you mean "memory"?'],
    [{ axis: 'memory', baseline: 'locl' }, 'Did you mean "local"?'],
    [{ axis: 'memory', baseline: 'local', candidate: 'local' }, 'two different values'],
    [{ axis: 'tile', baseline: 8 }, 'nothing to compare'],
  ])('refuses %o', (request, message) => {
    expect(() => compare({ by: 'axis', ...request }, run)).toThrow(message);
  });
});

describe('the gate', () => {
  const gate = (outcome, percent, more = {}) =>
    applyGate(compareTwo({ axes: { tile: [1, 2] } }, { axes: { tile: [1, 2] }, outcome, ...more }), percent);

  test('measures the growth of the time, not the loss of speed', () => {
    expect(gate(() => 1.5e-3, 49).failures[0]).toContain('50.0 % longer');
    expect(gate(() => 1.5e-3, 51).passed).toBe(true);
  });

  test('warns of an inconclusive slowdown', () => {
    expect(gate(() => ({ seconds: 1.2e-3, noise: 0.5 }), 5)).toMatchObject({
      passed: true,
      warnings: [expect.stringContaining('inconclusively')],
    });
  });

  test('trips on a new failure, and warns of a case that is gone', () => {
    const fate =
      (status) =>
      ({ tile }) =>
        tile === 1 ? { status } : 1e-3;
    expect(gate(fate('crashed'), 5).failures).toEqual([expect.stringContaining('crashed, though it was ok')]);
    expect(gate(fate('unsupported'), 5)).toMatchObject({
      passed: true,
      warnings: ['1 baseline case had no timed partner.'],
    });
  });

  test('does not pass where it could judge nothing', () => {
    expect(gate(() => 1e-3, 5, { axes: { tile: [3] } }).passed).toBe(false);
    expect(gate(() => ({ rounds: 1 }), 5).passed).toBe(false);
  });
});
