import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { hash32 } from '../../app/arrays/random.ts';
import { movedExperiment, withSourceReplaced } from '../../app/main/editor/named-paths.ts';
import { writeTemplate } from '../../app/main/editor/template.ts';
import { generatedSource, inspectExperiment } from '../../app/workbench/experiments.ts';
import { npy, run } from '../experiment/support.ts';
import { tempHome } from '../support/cli.ts';
import { compileForH200, hasNvrtc } from '../support/nvrtc.ts';

test.each([
  ['source: k.cl # mine\n', 'source: ../a/k.cl # mine\n'],
  ['source: [lib\\x.cl, /abs/k.cl]', 'source: [../a/lib/x.cl, /abs/k.cl]'],
  ['source: &s k.cl\nreference: { source: *s }', 'source: &s ../a/k.cl\nreference: { source: "../a/k.cl" }'],
  ['{ "source": "k.cl", "include": ["../b", "."] }', '{ "source": "../a/k.cl", "include": [".", "../a"] }'],
  ['options: -DX=1 -I inc -I"my inc"', 'options: "-DX=1 -I ../a/inc -I\\"../a/my inc\\""'],
  ['options: [-I, inc]', 'options: [-I, ../a/inc]'],
  ['args: { file: 3, x: { file: é.npy } }', 'args: { file: 3, x: { file: ../a/é.npy } }'],
  ['expect:\n  y:\n    file: >-\n      y.npy\nbytes: 4', 'expect:\n  y:\n    file: "../a/y.npy"\nbytes: 4'],
  ['values: { f: /x.npy }\nargs: { x: { file: f } }', 'values: { f: /x.npy }\nargs: { x: { file: f } }'],
  ['# yaml-language-server: $schema=s.json\nname: k.cl', '# yaml-language-server: $schema=../a/s.json\nname: k.cl'],
])('a move to another folder rewrites %j', (before, after) => {
  expect(movedExperiment(before, '/w/a', '/w/b')).toBe(after);
});

test('any path leads to the same file after a move', () => {
  const NAMES = ['..', 'a', 'é ü', 'x: y', '#', "it's", '[1]', 'k.cl', 'true'];
  for (let seed = 0; seed < 300; seed++) {
    const pathOf = (salt) => [0, 1].map((at) => NAMES[(hash32(seed, 2 * salt + at) >>> 0) % NAMES.length]).join('/');
    const [from, to] = [0, 1].map((salt) => resolve('/w/x/y', pathOf(salt)));
    const spec = { source: `./${pathOf(2)}`, args: { x: { file: `./${pathOf(3)}` } } };
    const moved = parse(movedExperiment(stringify(spec, { collectionStyle: seed % 2 ? 'flow' : 'block' }), from, to));
    expect([moved.source, moved.args.x.file].map((path) => resolve(to, path))).toEqual(
      [spec.source, spec.args.x.file].map((path) => resolve(from, path)),
    );
  }
});

test('a moved experiment still finds the data that a value chooses', () => {
  const from = tempHome();
  const to = join(from, 'deeper');
  mkdirSync(to);
  writeFileSync(join(from, 'k.cl'), 'kernel void k(global float *x) {}');
  writeFileSync(join(from, 'x.npy'), npy('float', [4], new Float32Array(4)));
  const text = 'source: k.cl\nvalues: { data: [x.npy] }\nglobal: 4\nargs: { x: { file: data } }';
  writeFileSync(join(to, 'e.yaml'), movedExperiment(text, from, to));
  expect(inspectExperiment(join(to, 'e.yaml'))).toMatchObject({
    problems: [],
    consulted: expect.arrayContaining([join(from, 'x.npy')]),
  });
});

test.each([
  ['source: [h.cl, ./k.cl]', 'source: [h.cl, new/k2.cl]'],
  ['source: k.cl\nreference: { source: k.cl }', 'source: new/k2.cl\nreference: { source: k.cl }'],
  ['source: &s k.cl\nreference: { source: *s }', 'source: &s new/k2.cl\nreference: { source: "k.cl" }'],
  ['source: a.cl\nreference: { source: k.cl }', 'source: a.cl\nreference: { source: new/k2.cl }'],
  ['source: a.cl', 'source: a.cl'],
])('a kernel under a new name changes %j', (before, after) => {
  expect(withSourceReplaced('/w/e.yaml', before, '/w/k.cl', '/w/new/k2.cl')).toBe(after);
});

const noDrafts = () => false;

test('a new Brook experiment is right, and replaces nothing', async () => {
  const folder = tempHome();
  for (const name of ['é.yaml', 'é-2.br']) writeFileSync(join(folder, name), 'mine');
  const created = writeTemplate(join(folder, 'é.yaml'), 'brook', (path) => path.endsWith('é-3.br'));
  expect(created).toEqual({ path: join(folder, 'é-4.yaml'), isRenamed: true });
  expect(readFileSync(join(folder, 'é.yaml'), 'utf8')).toBe('mine');
  expect((await run(created.path, ['--set', 'n=4096'])).json.results).toMatchObject(
    [0, 1].map(() => ({ status: 'ok', checked: true })),
  );
});

test.skipIf(!hasNvrtc)('a new CUDA experiment compiles', () => {
  const { path } = writeTemplate(join(tempHome(), 'k.cu'), 'cuda', noDrafts);
  expect(inspectExperiment(path).problems).toEqual([]);
  const { source, options } = generatedSource(path);
  expect(compileForH200(source, options).ptx).toMatch(/\.entry \w*saxpy/);
});
