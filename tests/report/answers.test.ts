import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { printComparison } from '../../app/cli/print-comparison.ts';
import { printRun } from '../../app/cli/print-run.ts';
import { comparisonAnswer } from '../../app/present/comparison/answer.ts';
import { comparisonView } from '../../app/present/comparison/view.ts';
import { htmlReport } from '../../app/report/html/document.ts';
import { markdownReport } from '../../app/report/markdown.ts';
import { comparisonOf } from '../../app/report/write.ts';
import { HOT, tunedRun } from '../analysis/doubted-runs.ts';
import { plannedRun } from '../analysis/planned-run.ts';
import { device, makeRun, range } from '../analysis/runs.ts';
import { printed, visibleText } from './text.ts';

const pairOf = (axes, outcome, more) => [
  makeRun({ label: 'before', axes }),
  makeRun({ id: 'run2', label: 'after', axes, outcome, ...more }),
];
const answerTo = (runs) => comparisonAnswer(comparisonView(comparisonOf(runs), runs));
const surveyOn = (devices) => plannedRun({ sweeps: [{ workload: 'survey', axes: {} }] }, () => 1e-3, { devices });

describe('the terminal ends with the answer', () => {
  test('of a run, after its table and failures', () => {
    const outcome = ({ tile }) => (tile === 4 ? { status: 'crashed' } : 1e-3 / tile);
    expect(printed(() => printRun(makeRun({ axes: { tile: [1, 2, 4] }, outcome })))).toMatch(
      /1 case crashed.*\n\nThe fastest is tile 2\.\nIt reaches 2 Mpx\/s, 2 times faster than tile 1\.\n$/,
    );
  });

  test.each([false, true])('of a tuning and a survey, with all cases: %s', (all) => {
    expect(printed(() => printRun(tunedRun(), { all }))).toMatch(
      /\nThe winner is tile 32\.\n.*\nIt beat every other finalist\.\n$/,
    );
    expect(printed(() => printRun(surveyOn([device('a')]), { all }))).toMatch(
      /\nReport card: Card A\n(.+\n)+\nTop speeds\n(.+\n)+\nWhat makes a difference\n(.+\n)+$/,
    );
  });

  test('of a comparison, after its diff', () => {
    const runs = pairOf({}, () => ({ seconds: 0.5e-3, source: 'new kernel\n' }));
    expect(printed(() => printComparison(comparisonOf(runs), runs))).toMatch(
      /\n"after" is 2 times faster than "before"\.\nIt takes 500 µs, against 1 ms\.\n$/,
    );
  });
});

describe("a comparison's answer", () => {
  test('is that the candidate turned wrong, whatever else it gains', () => {
    const fates = { 1: { status: 'crashed' }, 2: { status: 'wrong', message: '5 of 9 values differ.\nMore.' } };
    expect(answerTo(pairOf({ tile: range(4) }, ({ tile }) => fates[tile] ?? 1e-4))).toMatchObject({
      headline: '"after" is wrong in 1 of 4 cases, where "before" passed.',
      tone: 'bad',
      reason: '5 of 9 values differ.',
      sentences: [
        '"after" crashed in 1 of 4 cases, where "before" passed.',
        'In the rest, "after" is 10 times faster than "before".',
      ],
      check: { tone: 'bad' },
    });
  });

  test('is that it is wrong even with no partner, and that it is mended where the baseline was wrong', () => {
    const wrong = { status: 'wrong', message: 'Off by one.' };
    const lone = makeRun({
      id: 'run2',
      label: 'after',
      axes: { tile: [8, 16] },
      outcome: ({ tile }) => (tile === 16 ? wrong : 1e-4),
    });
    expect(answerTo([makeRun({ label: 'before' }), lone]).headline).toBe('"after" is wrong in 1 of 2 cases.');
    const [good, bad] = pairOf({}, () => wrong);
    expect(answerTo([bad, good]).headline).toBe('"before" passes 1 case that "after" failed.');
  });

  test('says how large a difference the noise may hide', () => {
    const { sentences } = answerTo(pairOf({ tile: [1, 2] }, () => ({ seconds: 1e-3, noise: 0.3 })));
    expect(sentences).toEqual([expect.stringMatching(/^The one could still be up to 1\.\d times faster/)]);
  });

  test('names what the cases that gain have in common', () => {
    const runs = pairOf({ type: ['float', 'double'], tile: [1, 2] }, ({ type }) => (type === 'double' ? 5e-4 : 1e-3));
    expect(answerTo(runs).headline).toBe('"after" is 2 times faster than "before" for double.');
  });

  test('leaves a pair that cannot be judged out of the mean', () => {
    const runs = pairOf({ tile: range(3) }, ({ tile }) => (tile === 1 ? { seconds: 1e-5, rounds: 1 } : 5e-4));
    expect(answerTo(runs).reason).toBe('Over 2 of 3 cases it is 2 times faster, as a geometric mean.');
  });

  test('names the fastest value of an axis, or says that the devices disagree', () => {
    const byTile = (devices) => {
      const outcome = ({ tile }, id) => (id === 'a' ? 1e-3 / tile : 1e-3 * tile);
      const runs = [makeRun({ devices, axes: { tile: [1, 2, 4] }, outcome })];
      const request = { by: 'axis', runs: [runs[0].id], axis: 'tile', baseline: 1 };
      return comparisonAnswer(comparisonView(comparisonOf(runs, request), runs));
    };
    expect(byTile([device('a')]).headline).toBe('The fastest overall is Tile 4.');
    expect(byTile([device('a'), device('b')])).toMatchObject({
      headline: 'It depends on the device.',
      sentences: [
        'On Card A, Tile 4 is 4 times faster than Tile 1.',
        'On Card B, Tile 4 is 4 times slower than Tile 1.',
      ],
    });
  });

  test("is that an axis's baseline is wrong, though it is the fastest elsewhere", () => {
    const outcome = ({ type, tile }) => (tile === 1 && type === 'double' ? { status: 'wrong' } : 1e-3 * tile);
    const runs = [makeRun({ axes: { type: ['float', 'double'], tile: [1, 2, 4] }, outcome })];
    const request = { by: 'axis', runs: [runs[0].id], axis: 'tile', baseline: 1 };
    expect(comparisonAnswer(comparisonView(comparisonOf(runs, request), runs))).toMatchObject({
      headline: expect.stringMatching(/^Tile 1 is wrong in 1 of 2 cases/),
      tone: 'bad',
    });
  });

  test('ranks candidates by the cases that they share, and names each one that is wrong', () => {
    const axes = { tile: [1, 2, 4] };
    const third = (tile, outcome) => makeRun({ id: 'run3', label: 'third', axes: { tile }, outcome });
    const pair = pairOf(axes, ({ tile }) => (tile === 1 ? 1e-4 : 0.9e-3));
    expect(answerTo([...pair, third([1], () => 2e-4)]).headline).toBe('The fastest overall is "after".');
    const wrong = { status: 'wrong' };
    const { headline, sentences } = answerTo([
      ...pairOf(axes, ({ tile }) => (tile === 1 ? wrong : 1e-3)),
      third(axes.tile, () => wrong),
    ]);
    expect([headline, sentences[0]]).toEqual([
      '"third" is wrong in all 3 cases, where "before" passed.',
      '"after" is wrong in 1 of 3 cases, where "before" passed.',
    ]);
  });

  test('claims nothing for a case that has too few rounds', () => {
    const runs = pairOf({ tile: range(3) }, ({ tile }) => (tile === 1 ? { seconds: 1e-2, rounds: 2 } : 1e-3));
    expect(answerTo(runs)).toMatchObject({
      reason: 'They are within 5 % in 2 of 3 cases.',
      sentences: ['1 case could not be judged.'],
    });
  });

  test('tells one slower case among twenty', () => {
    const { headline, sentences } = answerTo(pairOf({ tile: range(20) }, ({ tile }) => (tile === 7 ? 1.5e-3 : 1e-3)));
    expect(headline).toBe('"after" is 1.5 times slower than "before" for tile 7.');
    expect(sentences).toEqual(['The other 19 show no clear difference.']);
  });

  test('says how to make sizes match', () => {
    const runs = [makeRun({ label: 'before' }), makeRun({ id: 'run2', label: 'after', axes: { n: [2 ** 20] } })];
    expect(answerTo(runs)).toMatchObject({
      headline: 'Nothing could be compared.',
      reason:
        'The two sides differ in n (2^20 against 1000): run "after" again with --set n=1000, or "before" with --set n=1048576.',
    });
  });

  test('writes sizes apart where one list would read as a single number', () => {
    const runs = [makeRun({ axes: { n: [65, 537] } }), makeRun({ id: 'run2', label: 'after' })];
    expect(answerTo(runs).reason).toContain('again with --set n=65 --set n=537,');
  });

  test.each([[[1]], [[1, 2]]])('marks each figure that rests on a warning, with tiles %j', (tile) => {
    const { headline, reason } = answerTo(pairOf({ tile }, () => ({ seconds: 0.5e-3, warnings: [HOT] })));
    for (const sentence of [headline, reason]) expect(sentence).toContain('(with a warning)');
  });
});

test("a comparison's report has the sides, the answer, the chart and the table before its appendices", () => {
  const request = {
    sweeps: [{ workload: 'stream', axes: { layout: ['buffer', 'image2d'], width: [4] } }],
    quick: true,
  };
  const run = plannedRun(request, ({ layout }) => (layout === 'buffer' ? 1e-3 : 8e-3));
  for (const result of run.results) {
    const source = `kernel for ${result.params.layout}\n`;
    Object.assign(result, { sourceHash: source, evidence: { ...result.evidence, source } });
  }
  const comparison = comparisonOf([run], { by: 'axis', runs: [run.id], axis: 'layout', baseline: 'buffer' });
  expect(comparison.pairings[0].sourceDiffs[0].diff).toContain('+kernel for image2d');

  const html = htmlReport([run], comparison);
  const opening = String.raw`Which is faster: buffer or image2d\?.*Baseline\W*buffer.*Candidate\W*image2d.*image2d is 8 times slower than buffer\.`;
  const rest = String.raw`image2d against buffer.*95 % interval.*Appendices.*Machines.*Method`;
  expect(visibleText(html)).toMatch(new RegExp(`${opening}.*Speed-up of image2d over buffer.*${rest}`, 's'));
  expect(/<svg class="chart".*?<\/svg>/s.exec(html)[0]).toContain('>1×</text>');
  const markdown = visibleText(marked.parse(markdownReport([run], comparison)));
  expect(markdown).toMatch(new RegExp(`${opening}.*${rest}`, 's'));
  for (const report of [html, markdown]) expect(report).not.toMatch(/\+kernel for|source differs/);
});

test("no page or report prints PoCL's own name for a processor", () => {
  const pocl = (id, name, driver) => ({ ...device(id, name, driver), kind: 'cpu' });
  const devices = [pocl('a', 'pthread-znver3-AMD EPYC', '3.1+debian'), pocl('b', 'cpu-znver3-AMD EPYC', '6.0')];
  const outcome = ({ tile }, id) => (tile === 4 ? { status: id === 'a' ? 'wrong' : 'unsupported' } : 1e-3 / tile);
  const runOn = (id, devices) => makeRun({ id, devices, axes: { tile: [1, 2, 4] }, outcome });
  const [both, first, second] = [runOn('both', devices), runOn('run1', [devices[0]]), runOn('run2', [devices[1]])];
  for (const [runs, request] of [
    [[both]],
    [[surveyOn(devices)]],
    [[{ ...tunedRun(), devices, results: tunedRun().results.map((each) => ({ ...each, device: devices[0] })) }]],
    [[first, second]],
    [[both, { ...both, id: 'again' }]],
    [[both], { by: 'device', runs: ['both'], baseline: 'a' }],
    [[both], { by: 'axis', runs: ['both'], axis: 'tile', baseline: 1 }],
  ]) {
    const comparison = comparisonOf(runs, request);
    const terminal = printed(() => (comparison ? printComparison(comparison, runs) : printRun(runs[0], { all: true })));
    for (const page of [terminal, htmlReport(runs, comparison), markdownReport(runs, comparison)]) {
      expect(page.match(/.{0,80}znver3.{0,40}/g)).toBeNull();
      expect(page).toContain('AMD EPYC (PoCL 3.1)');
    }
  }
});
