import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parseExactNpy } from '../../app/arrays/files/npy.ts';
import { LAYOUTS } from '../../app/model/workloads/layouts.ts';
import { brookSource, inspectExperiment } from '../../app/workbench/experiments.ts';
import { npy, project, run } from '../experiment/support.ts';
import { weir } from '../support/cli.ts';
import { series } from './support.ts';

const TWICE = 'kernel void twice(float3 a<>, out float3 b<>) {\n\tb = 2 * a;\n}\n';
const ARGS = 'source: k.br\nargs: { a: { shape: [4] }, b: { shape: [4] } }\n';

test('files go in and out in logical order', async () => {
  const values = Float32Array.from(series(18 * 19 * 3, (k) => k));
  const file = project({
    'e.yaml':
      'source: k.br\nvalues: { layout: tiled, group: [[8, 2]] }\nargs: { a: { file: a.npy }, b: { shape: [18, 19] } }\nexpect: { b: "2 * a[i]" }',
    'k.br': `\uFEFF#include "twice.h"\r\n`,
    'twice.h': TWICE,
    'a.npy': npy('float', [18, 19, 3], values),
  });
  const { json } = await run(file, ['--save-outputs', dirname(file)]);
  expect(json.results).toMatchObject([{ status: 'ok', checked: true, params: { layout: 'tiled', group: '8x2' } }]);
  const saved = parseExactNpy(readFileSync(join(dirname(file), 'b.npy')), 'b');
  expect(saved).toMatchObject({ shape: [18, 19, 3], data: values.map((value) => 2 * value) });
});

test('a mistake in the source is shown with a caret', async () => {
  const { status, stderr } = await weir(['brook', project({ 'k.br': TWICE.replace('2 * a', '2 * c') })]);
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/k\.br:2:10: Unknown name "c".*\n {2}\tb = 2 \* c;\n {2}\t {8}\^/),
  ]);
});

test.each([
  [`${ARGS}global: 4`, TWICE, /has no global/],
  [`${ARGS}values: { layout: image }`, TWICE, /Unknown layout "image"/],
  [ARGS.replace('[4] }, b', '[4], type: float }, b'), TWICE, /kernel takes float3/],
  [ARGS.replace(', b: { shape: [4] }', ''), TWICE, /b has no argument/],
  [ARGS.replace('b: { shape: [4] }', 'b: a'), 'kernel void k(float a[], out float b<>) { b = a[0]; }', /second stream/],
  [
    ARGS.replace('b: { shape: [4]', 'b: { shape: [3]'),
    'reduce void k(float a<>, reduce float b<>) { b += a; }',
    /must divide/,
  ],
  [ARGS, 'int main() {}', /no kernel to launch/],
])('%j is refused', (yaml, source, message) => {
  expect(inspectExperiment(project({ 'e.yaml': yaml, 'k.br': source })).problems).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});

test('a width that sizes a stream is not the vector width', () => {
  const { defaults } = inspectExperiment(
    project({ 'e.yaml': `${ARGS.replaceAll('[4]', '[width]')}values: { width: 640 }`, 'k.br': TWICE }),
  );
  expect(defaults).toEqual({ width: [640], layout: ['buffer', 'folded'], group: ['auto'] });
});

test('printed source runs as plain OpenCL, on a shape of its own', async () => {
  const bare = project({ 'k.br': 'kernel void ramp(float s, float a<>, out float b<>) { b = s * a + indexof(b).y; }' });
  for (const layout of LAYOUTS)
    expect(brookSource(bare, { layout: [layout] })).toMatch(/__kernel void brook_ramp[^]*brook_ramp: global \{\d/);
  const { stdout } = await weir(['brook', bare, '--layout', 'buffer2d']);
  const size = '[7, 5, 1, 0]';
  const file = project({
    'e.yaml': `source: k.cl\nglobal: [8, 8]\nexpect: { b_data: 3 * i + i // 7 }
args: { s_value: 3, a_data: { shape: 35, fill: index }, b_data: { shape: 35 }, a_size: ${size}, b_size: ${size}, domain: ${size} }`,
    'k.cl': stdout,
  });
  expect((await run(file)).json.results).toMatchObject([{ status: 'ok', checked: true }]);
});
