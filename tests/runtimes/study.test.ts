import { expect, test } from 'vitest';
import { compilerTables } from '../../app/present/compiler-tables.ts';
import { findingsOf } from '../../app/present/findings.ts';
import { viewOf } from '../../app/present/run/view.ts';
import { runtimeAnswers, runtimeSections } from '../../app/present/studies/runtimes.ts';
import { answerOf } from '../analysis/answers.ts';
import { blur, device, makeRun } from '../analysis/runs.ts';

const runtime = (id, more) => ({ ...device(id, 'CPU'), kind: 'cpu', runtime: id, ...more });
const devices = [runtime('old'), runtime('new')];
const textsOf = (run) => runtimeAnswers(run, blur).map(({ text }) => text);
const withError = (seconds, error, more) => ({ seconds, metrics: { mpixels: 1 / seconds, error, ...more } });

test('says what a change gains on each runtime, and what it costs', () => {
  const times = { old: { 1: 8, 8: 2 }, new: { 1: 1, 8: 2 } };
  const outcome = ({ tile }, id) => withError(times[id][tile], tile === 8 && id === 'old' ? 1e-4 : 1e-7);
  const run = makeRun({ devices, axes: { tile: [8, 1], memory: ['local', 'texture'] }, outcome });
  expect(answerOf(run).sentences).toEqual([
    'On CPU (old), the fastest is tile 8.',
    'On CPU (new), the fastest is tile 1.',
    'With each at its best, CPU (new) is 2 times faster than CPU (old).',
  ]);
  expect(textsOf(run)).toEqual([
    'changed from tile 1 to tile 8, the kernel is 4 times faster on CPU (old) (its error grows from 1.0e-7 to 1.0e-4) and 2 times slower on CPU (new).',
  ]);
  const [gains, matrix] = runtimeSections(run, blur).map(({ table }) => table);
  expect(gains.rows[1].cells.slice(2)).toMatchObject([
    { text: '4.00×', tone: 'good', aside: 'error 1.0e-7 to 1.0e-4' },
    { text: '0.50×', tone: 'bad' },
  ]);
  expect([matrix.columns.map(({ title }) => title), matrix.rows.length]).toEqual([
    ['Variant', 'CPU (old)', 'CPU (new)'],
    4,
  ]);
});

test('names once a variant that is best on every runtime', () => {
  const outcome = ({ tile }, id) => (id === 'old' ? 3 : 1) / tile;
  const { headline, sentences } = answerOf(makeRun({ devices, axes: { tile: [1, 8] }, outcome }));
  expect(headline).toBe('The fastest is tile 8.');
  expect(sentences.at(-1)).toBe('With each at its best, CPU (new) is 3 times faster than CPU (old).');
});

test('claims no gain within the noise of timing, nor a cost within that of a Monte Carlo result', () => {
  const outcome = ({ tile }) => ({
    ...withError(tile === 1 ? 1.1 : 1, tile * 1e-4, { standardError: 1e-3 }),
    noise: 0.4,
  });
  const kinds = findingsOf(makeRun({ devices, axes: { tile: [1, 8] }, outcome })).map(({ kind }) => kind);
  expect(kinds).toEqual(['unclear', 'unclear', 'unclear']);
});

test('a variant that is wrong on one runtime is called that', () => {
  const outcome = ({ tile }, id) => (tile === 8 && id === 'new' ? { status: 'wrong' } : 1 / tile);
  expect(textsOf(makeRun({ devices, axes: { tile: [1, 8] }, outcome }))[0]).toMatch(
    /faster on CPU \(old\) and wrong on CPU \(new\)\.$/,
  );
});

test('keeps out of a run whose devices are not one CPU', () => {
  for (const other of [device('card'), runtime('far', { host: 'server' })]) {
    const run = makeRun({ devices: [runtime('old'), other], axes: { tile: [1, 8] } });
    expect([textsOf(run), runtimeSections(run, blur)]).toEqual([[], []]);
  }
});

test('a report gives each compiler a table of only the figures that it tells', () => {
  const run = makeRun({ devices: [...devices, { ...devices[1], id: 'new@far', host: 'far' }] });
  for (const { device, evidence } of run.results) {
    const kernel = { name: 'k', registers: null, privateBytes: device.id === 'old' ? 64 : null, localBytes: 0 };
    evidence.compiler = { kernels: [kernel], remarks: ['k: not vectorised.'], listing: null };
  }
  const texts = ({ title, table }) => [title, ...table.rows[0].cells.map(({ text }) => text)];
  expect(compilerTables(viewOf(run, blur, 'full')).map(texts)).toEqual([
    ['What the compiler says on CPU (old)', '1 case', 'k', '64 B', 'Not vectorised.'],
    ['What the compiler says on CPU (new)', '2 cases', 'k', 'Not vectorised.'],
  ]);
});
