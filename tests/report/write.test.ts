import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { marked } from 'marked';
import { afterAll, describe, expect, test } from 'vitest';
import { buildChart } from '../../app/present/charts/chart.ts';
import { markup } from '../../app/report/markup.ts';
import { chartSvg } from '../../app/report/svg/chart.ts';
import { writeReport } from '../../app/report/write.ts';
import { blur, device, LARGE_AXES, makeRun } from '../analysis/runs.ts';

const folder = mkdtempSync(join(tmpdir(), 'weir-report-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

const noPrinter = () => Promise.reject(new Error('There is no printer.'));
async function report(extension, ...runs) {
  const path = join(folder, `report${extension}`);
  await writeReport(runs, path, noPrinter);
  return readFileSync(path, 'utf8');
}

const AWKWARD = '=1+1 <img src=x> | `a` "b"';
const awkwardRun = makeRun({
  ...{ label: AWKWARD, notes: AWKWARD, devices: [device('a', AWKWARD, AWKWARD)], axes: { tile: [1, 2, 4] } },
  outcome: ({ tile }) =>
    tile === 4
      ? { status: 'build-failed', message: AWKWARD, buildLog: `error: no tile\n\`\`\`\n${AWKWARD}` }
      : { seconds: 1e-3 / tile, notes: [AWKWARD] },
});
const slowerRun = makeRun({
  id: 'run2',
  axes: { tile: [1, 2] },
  outcome: () => ({ seconds: 4e-3, source: 'slow kernel\n' }),
});

describe('HTML', () => {
  test('holds findings, a chart, failures, the method and the command', async () => {
    const html = await report('.html', awkwardRun);
    const parts = [
      'The fastest is tile 2.',
      '<svg class="chart"',
      '✓',
      'error: no tile',
      'Acme CL',
      'Method',
      'weir run blur',
    ];
    for (const part of parts) expect(html).toContain(part);
  });

  test('loads nothing, and its policy admits its own style sheet alone', async () => {
    const html = await report('.html', awkwardRun, slowerRun);
    const hash = createHash('sha256')
      .update(/<style>(.*)<\/style>/s.exec(html)[1])
      .digest('base64');
    expect(html).toContain(`default-src 'none'; style-src 'sha256-${hash}';`);
    expect(html).not.toMatch(/<(script|img|link)|<[^>]* style="|url\(|href="[^#]/);
  });

  test('compares later runs with the first', async () => {
    const html = await report('.html', awkwardRun, slowerRun);
    expect(html).toContain('is 4 to 8 times slower than');
    expect(html).toContain('+slow kernel');
  });

  test.each(['bars', 'lines', 'heatmap', 'spread'])('draws every point of a %s chart', (kind) => {
    for (const axes of [{}, LARGE_AXES]) {
      const run = makeRun({ axes });
      for (const metric of ['mpixels', 'error', 'seconds']) {
        const chart = buildChart(run, blur, run.results, { kind, x: 'n', series: 'type', metric });
        const { source } = markup`${chartSvg(chart)}`;
        expect(source.match(/<title>/g)).toHaveLength(run.results.length);
        expect(source).not.toMatch(/NaN|Infinity|undefined/);
      }
    }
  });
});

test('Markdown keeps awkward text as text', async () => {
  const html = marked.parse(await report('.md', awkwardRun, slowerRun));
  expect(html).not.toContain('<img');
  expect(html).toContain('than &quot;=1+1 &lt;img src=x&gt; | `a` &quot;b&quot;&quot;?</h1>');
  expect(html).toContain('<strong>slower</strong>');
});

test('Markdown of two large runs fits a pull request', async () => {
  const markdown = await report('.md', makeRun({ axes: LARGE_AXES }), makeRun({ id: 'run2', axes: LARGE_AXES }));
  expect(markdown.length).toBeLessThan(65_000);
  expect(markdown).toContain('380 more rows');
});

test('CSV has a row for each case, with exact numbers and no formula', async () => {
  const rows = parse(await report('.csv', awkwardRun, slowerRun), { bom: true, columns: true });
  expect(rows).toHaveLength(5);
  expect(rows[1]).toMatchObject({
    run: 'run1',
    label: `'${AWKWARD}`,
    tile: '2',
    seconds_median: '0.0005',
    mpixels: '2',
  });
  expect(rows[2]).toMatchObject({ status: 'build-failed', seconds_median: '', mpixels: '' });
});

test('CSV keeps an axis apart from a column of the same name', async () => {
  const run = makeRun({ outcome: (params) => ({ params: { ...params, status: 7 } }) });
  expect(parse(await report('.csv', run), { bom: true, columns: true })).toMatchObject([
    { status: 'ok', axis_status: '7' },
  ]);
});

test('JSON holds results, findings and the comparison', async () => {
  const { runs, comparison } = JSON.parse(await report('.json', awkwardRun, slowerRun));
  expect(runs[0].label).toBe(AWKWARD);
  expect(runs[0].findings[0].kind).toBe('best');
  expect(comparison.rows.map(({ speedup }) => speedup)).toEqual([0.25, 0.125]);
});

test.each(['.html', '.md', '.csv', '.json'])('a run without results still makes a %s report', async (extension) => {
  expect(await report(extension, makeRun({ results: [], state: 'interrupted', finishedAt: null }))).not.toMatch(
    /NaN|undefined/,
  );
});

test('an unknown format is refused with a hint', async () => {
  await expect(report('.htm', awkwardRun)).rejects.toThrow('Did you mean ".html"?');
  await expect(report('', awkwardRun)).rejects.toThrow('must end in');
});

test('a failed export leaves the old file', async () => {
  writeFileSync(join(folder, 'report.pdf'), 'old');
  await expect(report('.pdf', awkwardRun)).rejects.toThrow('no printer');
  expect(readFileSync(join(folder, 'report.pdf'), 'utf8')).toBe('old');
});
