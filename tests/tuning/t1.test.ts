import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { InputError } from '../../app/model/errors.ts';
import { convertT1 } from '../../app/tuning/t1/convert.ts';
import { tempHome, weir } from '../support/cli.ts';

const folder = join(import.meta.dirname, 't1');
const textOf = (name) => readFileSync(join(folder, name), 'utf8');
const convert = (text) => convertT1(text, join(folder, 'given.json'), join(folder, 'given.yaml'));

async function importAndTune(name) {
  const home = tempHome();
  const { json } = await weir(['import', join(folder, name), '-o', 'ramp.yaml', '--json'], { home });
  const flags = ['--quick', '--device', 'pocl', '--finalists', '1', '--json'];
  return { ...json, home, run: (await weir([...json.command.split(' ').slice(1), ...flags], { home })).json };
}

test("Kernel Tuner's dialect is tuned from its default on, with groups rounded up", async () => {
  const { run, notes, home } = await importAndTune('kernel-tuner.json');
  const rows = run.results.map(({ params, status, launches }) => [params, status, launches[0].global]);
  expect(rows).toMatchObject([
    [{ block_size_x: 32, STRIP: 1 }, 'ok', [1024]],
    [{ block_size_x: 16, STRIP: 3 }, 'ok', [336]],
  ]);
  expect(run.results[1].checked).toBe(true);
  expect(run.tuning.races[0].winner.flags).toMatch(/^-Dblock_size_x=\d+ -DSTRIP=\d -Dkernel_tuner=1$/);
  expect(notes.join()).toContain('-std=c++11');
  const again = await weir(['import', join(folder, 'ktt.json'), '-o', 'ramp.yaml'], { home });
  expect([again.status, again.stderr]).toEqual([2, expect.stringContaining('exists already')]);
});

test('a CUDA kernel without a port is taken as it is, with its own parameter names', () => {
  const t1 = JSON.parse(textOf('kernel-tuner.json'));
  Object.assign(t1.KernelSpecification, { Language: 'CUDA', KernelFile: 'slope.cu' });
  const { source, options, args } = parse(convert(JSON.stringify(t1)).text);
  expect([source, options, Object.keys(args)]).toEqual(['slope.cu', ['-std=c++11'], ['to', 'from', 'slope', 'count']]);
});

test('a default may be written as text, and a name in any script', () => {
  const text = textOf('kernel-tuner.json').replace('"Default": 32', '"Default": "32"');
  const named = (name) => parse(convert(text.replace('"ramp"', JSON.stringify(name))).text);
  expect(named('Rampe à côté')).toMatchObject({ name: 'Rampe-a-cote', defines: { block_size_x: [32, 16] } });
  expect(named('斜坡').name).toBe('ramp');
});

test("KTT's dialect keeps its search, its budget and its reference", async () => {
  const { run, command } = await importAndTune('ktt.json');
  expect(command).toBe('weir tune ramp.yaml --search random --cases 2');
  expect(run.results).toMatchObject([1, 2].map(() => ({ status: 'ok', checked: true })));
  expect(run.results[0].launches).toEqual([{ kernel: 'ramp', global: [1024], local: [16] }]);
});

test("early KTT's modifiers, spellings and order of arguments", () => {
  const t1 = JSON.parse(textOf('ktt.json'));
  const kernel = t1.KernelSpecification;
  t1.ConfigurationSpace.TuningParameters[1].Values = [1, 2];
  Object.assign(kernel, { GlobalSizeType: undefined, LocalSize: undefined, GlobalSize: { X: 1024, Y: 1 } });
  kernel.Modifiers = [
    { Type: 'Global', Dimension: 'X', Parameter: 'STRIP', Action: 'Divide' },
    { Type: 'Local', Dimension: 'X', Parameter: 'block_size_x', Action: 'Multiply' },
  ];
  kernel.Arguments = kernel.Arguments.map((each, Order) => ({
    ...each,
    Order,
    Type: Order < 3 ? 'Float' : 'Int',
  })).reverse();
  expect(parse(convert(JSON.stringify(t1)).text)).toMatchObject({
    ...{ global: ['1024 // STRIP'], local: ['block_size_x'] },
    args: { count: 1024, slope: 2.5, in: { type: 'float', fill: 'i % 7' } },
    expect: { out: { atol: 0.001 } },
  });
});

test.each([
  ['"[1, 2]"', '"[1, 2"', /Parameters\[1\]\.Values: Expected "\]"/],
  ['"[1, 2]"', `"__import__('os')"`, /Unknown function "__import__"/],
  ['// STRIP', '// STRIPE', /GlobalSize\.X: Unknown name "STRIPE"\. Did you mean "STRIP"/],
  ['"TargetName": "y"', '"TargetName": "z"', /Unknown argument "z"/],
  ['"Generator"', '"BinaryHDF"', /Save it as BinaryRaw/],
  ['"int32"', '"int33"', /Did you mean "int32"/],
  ['"Random" }', '"Random", }', /not valid JSON/],
  ['0.5', 'NaN', /not valid JSON/],
])('%s as %s is refused at its line', (good, bad, cause) => {
  const text = textOf('ktt.json');
  const line = text.slice(0, text.indexOf(good)).split('\n').length;
  expect(() => convert(text.replace(good, bad))).toThrow(cause);
  expect(() => convert(text.replace(good, bad))).toThrow(`given.json:${line}: `);
});

test('any value anywhere gives YAML or a message, never a crash', async () => {
  const placesIn = (node) =>
    Object.entries(node).flatMap(([key, value]) => [
      [node, key],
      ...(value && typeof value === 'object' ? placesIn(value) : []),
    ]);
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom('1 // 0', '[[1]]', 'STRIP', 'Local', '#\n', -1),
  );
  const property = fc.property(
    fc.constantFrom('ktt.json', 'kernel-tuner.json'),
    fc.nat(),
    values,
    (name, at, value) => {
      const t1 = JSON.parse(textOf(name));
      const places = placesIn(t1);
      const [node, key] = places[at % places.length];
      node[key] = value;
      let text;
      try {
        ({ text } = convert(JSON.stringify(t1)));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        return;
      }
      expect(parse(text).global.length).toBeGreaterThan(0);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 400 });
});
