import { expect, test } from 'vitest';
import { listingDifferences } from '../../app/present/listings.ts';
import { apiAnswers } from '../../app/present/studies/apis.ts';
import { htmlReport } from '../../app/report/html/document.ts';
import { blur, device, makeRun } from './runs.ts';

const twins = [device('a', 'Card'), { ...device('b', 'Card'), api: 'cuda' }];
const findingsFor = (outcome, devices = twins) =>
  apiAnswers(makeRun({ devices, axes: { tile: [4, 8] }, outcome }), blur).map(({ text }) => text);

const reportOf = (registers, text) => ({
  kernels: [{ name: 'k', registers, privateBytes: 0, localBytes: 0 }],
  remarks: [],
  listing: { language: 'PTX', text },
});

test('says where the APIs differ, and where they do not', () => {
  expect(findingsFor(() => 1e-3)).toEqual(['with the same source on Card, CUDA is as fast as OpenCL.']);
  expect(findingsFor(({ tile }, id) => (id === 'b' && tile === 8 ? 1.5e-3 : 1e-3))).toEqual([
    'with the same source on Card, CUDA is 1.5 times slower than OpenCL in 1 of 2 cases.',
    'the two APIs are more than 10 % apart for tile 8 (OpenCL is 1.5 times faster).',
  ]);
});

test('a case that launches nothing compares no API', () => {
  const run = makeRun({ devices: twins });
  for (const result of run.results) result.launches = [];
  expect(apiAnswers(run, blur)).toEqual([]);
});

test('warns of cases that one API lacks, and leaves other cards alone', () => {
  expect(findingsFor((_, id) => (id === 'a' ? { status: 'unsupported' } : 1e-3))).toEqual([
    'only CUDA ran 2 cases: It broke.',
  ]);
  expect(findingsFor(() => 1e-3, [device('a', 'Other'), twins[1]])).toEqual([]);
});

test('counts the instructions that differ, and a report keeps both listings as text', () => {
  const reports = [
    reportOf(16, '\tadd.f32 %f1;\n\t@%p1 bra $L;\n// <b>'),
    reportOf(20, '\tadd.f32 %f1;\n\tmov.u32 %r1;\n'),
  ];
  expect(
    listingDifferences(reports, ['OpenCL', 'CUDA']).rows.map(({ cells }) => cells.map(({ text }) => text)),
  ).toEqual([
    ['Registers of k', '16', '20'],
    ['All instructions', '2', '1'],
    ['bra', '1', '0'],
  ]);
  const run = makeRun({ devices: twins });
  run.results.forEach(({ evidence }, at) => (evidence.compiler = reports[at]));
  expect(htmlReport([run])).toMatch(/bra \$L;\n\/\/ &lt;b&gt;<\/pre>.*?<pre class="listing">\tadd\.f32/s);
});
