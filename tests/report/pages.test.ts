import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareRuns } from '../../app/analysis/compare/compare.ts';
import { casePage } from '../../app/present/case.ts';
import { piecesOf } from '../../app/present/pieces.ts';
import { section } from '../../app/present/section.ts';
import { sectionHtml } from '../../app/report/html/section.ts';
import { markdownReport } from '../../app/report/markdown.ts';
import { textBlocks } from '../../app/report/plain.ts';
import { blur, device, makeRun } from '../analysis/runs.ts';

test("a case's page has its warnings, result and build log before its source", () => {
  const run = makeRun({ outcome: () => ({ warnings: ['Odd.'] }) });
  const [result] = run.results;
  const { blocks } = casePage({ run, workload: blur, result, evidence: result.evidence, form: 'brief' });
  expect(blocks.map(({ title }) => title)).toEqual(['Warnings', 'Result', 'Build log', 'Source']);
  expect(blocks.filter(({ isAnswer }) => isAnswer)).toEqual([]);
});

describe("a run's report", () => {
  const outcome = ({ tile }) =>
    tile === 4 ? { status: 'wrong' } : { seconds: 1e-3 / tile, fitsInCache: true, warnings: tile > 1 ? [] : ['Odd.'] };
  const report = markdownReport([makeRun({ axes: { n: [1000, 2000], tile: [1, 2, 4] }, outcome })], null);

  test('names the device under its title', () => {
    expect(report.split('\n')[2]).toMatch(/^Weir report · 6 cases: .*, on Card A$/);
  });

  test("labels its columns, keeps the workload's order of metrics, and gives the rate's interval", () => {
    expect(report).toContain('| Pixels | Tile | Throughput (Mpx/s) | Error | Time |');
    expect(report).toMatch(/\| 2\.00 \([\d.]+–[\d.]+\) \|/);
  });

  test('tells its tiles apart by title, and counts each case once', () => {
    expect(report).toMatch(/\| Fastest of 2 for n=2000 \|.* · May fit in cache \|/);
    expect(report).toMatch(/\| 4 of 6 \| [\w ]+ \(2 with a warning\) · 2 wrong \|/);
  });
});

describe('a comparison', () => {
  function reportOf(before, after) {
    const runs = [makeRun({ id: 'run1', ...before }), makeRun({ id: 'run2', ...after })];
    return markdownReport(
      runs,
      compareRuns({ by: 'run', runs: ['run1', 'run2'] }, runs, () => null),
    );
  }
  const timed = (seconds, more, kind = 'gpu') => {
    const devices = [{ ...device('a'), kind }];
    const { results } = makeRun({ devices, outcome: () => seconds });
    return { devices, results: results.map((each) => ({ ...each, seconds: { ...each.seconds, ...more } })) };
  };

  test.each([
    ['too few rounds', timed({ rounds: 2 }), timed({})],
    ['sampled in different ways', timed(5e-6, { method: 'held' }), timed(5e-6)],
    ['too short to tell', timed(15e-6, { min: 1e-6 }, 'cpu'), timed(15e-6, { min: 1e-6 }, 'cpu')],
  ])('says "%s" in place of an interval', (words, before, after) => {
    expect(reportOf(before, after)).toContain(`| ${words} | inconclusive |`);
  });

  test('gives each case without a partner its reason', () => {
    const report = reportOf({ axes: { tile: [1, 2, 4] } }, { axes: { tile: [1] } });
    expect(report.match(/In the baseline: only tile differs/g)).toHaveLength(2);
  });
});

test('text keeps the warnings of a picture that it leaves out', () => {
  const doubt = { kind: 'warnings', lines: ['Odd.'] };
  const picture = { kind: 'figures', figures: [] };
  const pictures = section('Pictures', [section('One', [doubt, picture]), section('Two', [picture])]);
  expect(textBlocks([pictures])).toEqual([section('One', [doubt])]);
});

test.each(['bare', 'bulky'])('HTML keeps the caption and badge of a %s section', (style) => {
  const { source } = sectionHtml(section('Title', [], { style, caption: 'Why', badge: { text: 'How many' } }), 2);
  expect(source).toMatch(/Why.*How many/s);
});

describe('the pieces of a sentence', () => {
  test('are its parameters and figures, without the punctuation after them', () => {
    const pieces = piecesOf('For n=2^16 in=data/a.npy, it is 1.5× as fast (width=4), at 58.4 GB/s with x=0.5.');
    expect(pieces.filter(({ kind }) => kind !== 'words').map(({ kind, text }) => `${kind} ${text}`)).toEqual([
      'params n=2^16 in=data/a.npy',
      'figure 1.5×',
      'params width=4',
      'figure 58.4 GB/s',
      'params x=0.5',
    ]);
  });

  test('join up to it again', () => {
    const sentences = fc.string({ unit: fc.constantFrom(...'n=1.,( )×%s/') });
    const rejoined = (sentence) => piecesOf(sentence).reduce((all, { text }) => all + text, '');
    fc.assert(
      fc.property(sentences, (sentence) => rejoined(sentence) === sentence),
      { seed: 1 },
    );
  });
});
