import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareRuns } from '../../app/analysis/compare/compare.ts';
import { applyGate } from '../../app/analysis/compare/gate.ts';
import { InputError } from '../../app/model/errors.ts';
import { sourceSections } from '../../app/present/comparison/changes.ts';
import { gutterOf } from '../../renderer/ui/gutter.ts';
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

  const withSource = (source) => ({ outcome: () => ({ source }) });

  test('numbers a diff as the files that were edited, whatever was put around them', async () => {
    const lines = fc.array(fc.constantFrom('a', 'b', 'c', '-- d', '++ e', ''), {
      minLength: 1,
      maxLength: 30,
      size: 'max',
    });
    const side = fc.record({ 'main.cl': lines, 'lib/x.h': lines, cut: fc.nat(30), defines: fc.nat(3) });
    const assembled = ({ 'main.cl': main, 'lib/x.h': header, cut, defines }) =>
      [
        ...Array(defines).fill('#define N 1'),
        ...['#line 1 "main.cl"', ...main.slice(0, cut), '#line 1 "lib/x.h"', ...header],
        ...[`#line ${cut + 2} "main.cl"`, ...main.slice(cut + 1), ''],
      ].join('\n');
    let checked = 0;
    const property = fc.property(fc.tuple(side, side), (sides) => {
      const [{ sourceDiffs }] = compareTwo(...sides.map((each) => withSource(assembled(each)))).pairings;
      const diff = sourceDiffs[0]?.diff ?? '';
      const gutter = gutterOf(diff, 'diff');
      const names = [];
      diff.split('\n').forEach((line, at) => {
        if (line.includes('/')) names[Number(line.startsWith('+'))] = line.replace(/^.*?\//, '');
        gutter[at].forEach((number, which) => {
          if (!number || !sides[which][names[which]]) return;
          expect(sides[which][names[which]][number - 1]).toBe(line.slice(1));
          checked++;
        });
      });
    });
    await fc.assert(property, { seed: 3, numRuns: 100 });
    expect(checked).toBeGreaterThan(1000);
  });

  test('says that a change is too large to show, and where both sources are', () => {
    const [before, after] = ['a', 'b'].map((name) =>
      withSource(`#line 1 "k.cl"\n${range(400, (at) => name + at).join('\n')}`),
    );
    const [{ blocks }] = sourceSections(compareTwo(before, after).pairings[0]);
    expect(blocks.map(({ text }) => text)).toEqual([
      expect.stringContaining('k.cl is too large to show: at least 800 lines'),
      'weir show run1 --case 1 --source\nweir show run2 --case 1 --source',
    ]);
  });

  test('says where an older run did not keep its experiment file', () => {
    const request = { sweeps: [{ workload: 'blur', file: '/blur.yaml', axes: {} }] };
    expect(JSON.stringify(sourceSections(compareTwo({ request }, { request }).pairings[0]))).toContain(
      'not kept with run run1 and run run2',
    );
    expect(sourceSections(compareTwo({}, {}).pairings[0])).toEqual([]);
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

  test('leaves the sources that Weir generated off the page, but in the data', () => {
    const generated = makeRun({ axes, outcome: ({ memory }) => ({ source: `${memory}\n` }) });
    const [pairing] = compare({ by: 'axis', axis: 'memory', baseline: 'local' }, generated).pairings;
    expect(pairing.sourceDiffs).toMatchObject([{ diff: expect.stringContaining('+global'), caseCount: 2 }]);
    expect(sourceSections(pairing)).toEqual([]);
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
