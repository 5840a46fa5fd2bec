import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { marked } from 'marked';
import { afterEach, expect, test, vi } from 'vitest';
import { applyGate } from '../../app/analysis/compare/gate.ts';
import { printComparison } from '../../app/cli/print-comparison.ts';
import { rowsTable } from '../../app/present/comparison/rows.ts';
import { csvReport } from '../../app/report/csv.ts';
import { htmlReport } from '../../app/report/html/document.ts';
import { jsonReport } from '../../app/report/json.ts';
import { markdownReport } from '../../app/report/markdown.ts';
import { comparisonOf } from '../../app/report/write.ts';
import { device, LARGE_AXES, makeRun } from '../analysis/runs.ts';
import { printed, visibleText } from './text.ts';

afterEach(() => vi.unstubAllEnvs());

const UNITS = { s: 1, ms: 1e-3, µs: 1e-6, ns: 1e-9, 'Mpx/s': 1 };
const FIGURE = String.raw`([\d,.]+) (s|ms|µs|ns|Mpx/s)(\*?)`;
const numberOf = (text) => Number(text.replaceAll(',', ''));
const lastPlaceOf = (text) => 10 ** -(text.split('.')[1]?.length ?? 0);
const rowsOfCsv = (...given) => parse(csvReport(...given), { bom: true, columns: true });

function expectRatio(ratio, written) {
  expect(Math.abs(ratio - numberOf(written))).toBeLessThanOrEqual(0.500001 * lastPlaceOf(written));
}

const REQUESTS = [
  { by: 'run' },
  { by: 'device', baseline: 'a' },
  { by: 'axis', axis: 'memory', baseline: 'global' },
  { by: 'axis', axis: 'n', baseline: 1000 },
  { by: 'axis', axis: 'type', baseline: 'float' },
];

/** Sixteen cases on two CPUs. Those of another attempt were not interleaved with the rest. */
function runOf(id, timings) {
  const axes = { type: ['float', 'double'], n: [1000, 64_000], memory: ['global', 'local'] };
  const devices = ['a', 'b'].map((name) => ({ ...device(name), kind: 'cpu' }));
  let next = 0;
  const run = makeRun({ id, axes, devices, outcome: () => 10 ** (timings[next++].scale / 1000) });
  run.results.forEach((result, at) => {
    result.seconds.contention = result.seconds.rounds.map(() => timings[at].waiting);
    result.sittings = [timings[at].attempt];
  });
  return run;
}

test('a speed-up is the ratio of the figures beside it, in every format and kind of comparison', async () => {
  vi.stubEnv('COLUMNS', '80');
  const timing = fc.record({
    scale: fc.integer({ min: -4000, max: 300 }),
    waiting: fc.constantFrom(0, 0, 0.03, 0.4, 1.7),
    attempt: fc.constantFrom(0, 1),
  });
  const timings = fc.array(timing, { minLength: 16, maxLength: 16 });
  const corrections = new Set();
  const property = fc.property(timings, timings, (first, second) => {
    for (const request of REQUESTS) {
      const runs = [runOf('run1', first), ...(request.by === 'run' ? [runOf('run2', second)] : [])];
      const comparison = comparisonOf(runs, { ...request, runs: runs.map(({ id }) => id) });
      const { rows } = JSON.parse(jsonReport(runs, comparison)).comparison;
      for (const { compared, speedup, rate, ...row } of rows) {
        const ratio = compared.baseline / compared.candidate;
        expect((rate ? 1 / ratio : ratio) / speedup).toBeCloseTo(1, 12);
        const measured = (side) => (rate ? row[side].metrics[rate.id] : row[side].seconds.median);
        expect(compared.waitingTakenOut).toEqual(
          ['baseline', 'candidate'].filter((side) => compared[side] !== measured(side)),
        );
        corrections.add(`${compared.unit} ${compared.waitingTakenOut.length > 0}`);
      }
      const correctedCount = rows.flatMap(({ compared }) => compared.waitingTakenOut).length;

      const inWindow = rowsTable(comparison.rows, 'interactive', ['a', 'b']);
      const pages = [
        [...inWindow.table.rows.flatMap(({ cells }) => cells.map(({ text }) => text)), inWindow.footnote].join(' '),
        printed(() => printComparison(comparison, runs)),
        visibleText(htmlReport(runs, comparison)),
        visibleText(marked.parse(markdownReport(runs, comparison))),
      ];
      for (const page of pages) {
        const found = [...page.matchAll(new RegExp(String.raw`${FIGURE}\s+${FIGURE}\s+([\d,.]+)×`, 'g'))];
        expect(found).toHaveLength(rows.length);
        for (const [, before, unit, , after, otherUnit, , speedup] of found) {
          const ratio = (numberOf(before) * UNITS[unit]) / (numberOf(after) * UNITS[otherUnit]);
          expectRatio(unit === 'Mpx/s' ? 1 / ratio : ratio, speedup);
        }
        expect(found.map((match) => match[3] + match[6]).join('')).toHaveLength(correctedCount);
        expect(/spent\s+waiting/.test(page)).toBe(correctedCount > 0);
      }

      const pairs = rowsOfCsv(runs, comparison).filter(({ speedup }) => speedup);
      expect(pairs).toHaveLength(rows.length);
      for (const { baseline_value: before, candidate_value: after, value_unit: unit, speedup } of pairs)
        expect((unit === 's' ? before / after : after / before) / speedup).toBeCloseTo(1, 12);

      const { failures } = applyGate(comparison, 5);
      const slower = rows.filter(({ verdict, speedup }) => verdict === 'slower' && speedup < 1 / 1.05);
      expect(failures).toHaveLength(slower.length);
      expect(failures.filter((line) => line.includes('waiting'))).toHaveLength(
        slower.filter(({ compared }) => compared.waitingTakenOut.length > 0).length,
      );
      for (const line of failures) {
        const pattern = new RegExp(String.raw`takes ([\d,.]+)(×| %).*: ${FIGURE} against ${FIGURE}`);
        const [, growth, sign, after, unit, , before, otherUnit] = pattern.exec(line);
        const ratio = (numberOf(after) * UNITS[unit]) / (numberOf(before) * UNITS[otherUnit]);
        const times = unit === 'Mpx/s' ? 1 / ratio : ratio;
        expectRatio(sign === '×' ? times : 100 * (times - 1), growth);
      }
    }
  });
  await fc.assert(property, { seed: 16, numRuns: 5 });
  expect(corrections.size).toBe(4);
});

test.each([80, 120])('the verdicts fit a terminal of %i columns, whatever the axes', (columns) => {
  vi.stubEnv('COLUMNS', String(columns));
  const axes = { ...LARGE_AXES, n: [1000, 123_456_789], tile: [1, 'a_very_long_name_of_a_tile'] };
  const outcome = ({ tile }) => ({ warnings: ['It was hot.'], rounds: tile === 1 ? 2 : 5 });
  const runs = [makeRun({ axes }), makeRun({ id: 'run2', axes, outcome })];
  const comparison = comparisonOf(runs);
  const lines = printed(() => printComparison(comparison, runs)).split('\n');
  const judged = lines.filter((line) => /\d× .* (same|inconclusive)$/.test(line));
  expect(judged).toHaveLength(comparison.rows.length);
  expect(Math.max(...judged.map(({ length }) => length))).toBeLessThanOrEqual(columns);
  expect(lines.join('\n')).toMatch(/Precision.*Pixels.*Memory/);
});

test('CSV keeps its columns, pairs a case with each partner, and shows one that turned wrong', () => {
  const axes = { memory: ['global', 'local', 'texture'], fetch: ['scalar', 'vector'], tile: [1, 2] };
  const outcome = (params) => ({
    params: { ...params, side: 3 },
    ...(params.memory === 'local' && (params.tile === 2 ? { status: 'wrong' } : { seconds: 0.5e-3 })),
  });
  const runs = [makeRun({ axes, outcome })];
  const request = { by: 'axis', runs: ['run1'], axis: 'memory', baseline: 'global', candidate: 'local' };
  const rows = rowsOfCsv(runs, comparisonOf(runs, request));
  const released = Object.keys(rowsOfCsv(runs)[0]);
  expect(Object.keys(rows[0]).slice(0, released.length)).toEqual(released);
  expect(rows.slice(0, 4).map((row) => row.result_side)).toEqual(Array(4).fill('baseline'));
  expect(rows.slice(4)).toMatchObject([
    { side: '3', baseline_case: '1', speedup: '2', verdict: 'faster', candidate: 'memory=local' },
    { baseline_case: '2', speedup: '2', verdict: 'faster' },
    { status: 'wrong', baseline_status: 'ok', speedup: '', verdict: 'wrong' },
  ]);
});
