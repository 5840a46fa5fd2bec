import { join } from 'node:path';
import { expect, test } from 'vitest';
import { firstCase } from '../../app/experiment/check/small-case.ts';
import { loadExperiment } from '../../app/workbench/experiments.ts';
import { project } from '../experiment/support.ts';
import { checkout } from '../support/cli.ts';
import { cpu } from '../support/devices.ts';
import { loadBrook } from './support.ts';

const recipeOf = (experiment, chosen = {}) => experiment.prepare({ ...firstCase(experiment), ...chosen }, cpu.device);
const streams = (...names) => Object.fromEntries(names.map((name) => [name, { shape: [64] }]));
const at = (line, column) => ({ file: 'k.br', line, column });

/** The origins, and the Brook place of the one generated line that has some text. */
function traced(experiment, chosen = { width: 1 }) {
  const recipe = recipeOf(experiment, chosen);
  const origins = recipe.origins();
  const placeOf = (text) => {
    const found = recipe.source.split('\n').flatMap((line, index) => (line.includes(text) ? index + 1 : []));
    expect(found, text).toHaveLength(1);
    return origins.lines[found[0]];
  };
  return { ...origins, placeOf };
}

test('a generated line has the place of its statement, of its kernel, or none in a helper', () => {
  const source = `// Every kind of statement.
kernel void walk(float x<>, float table[], out float y<>) {
  float sum = 11;
  for (int k = 0; k < 12; k++) {
    if (x > 13) sum += table[k];
    else if (x > 14)
      break;
  }
  do {
    sum *= 15;
  } while (sum < 16);
  y = x;
  y += sum;
}`;
  const { placeOf, buffers, sources } = traced(loadBrook(source, { args: streams('x', 'table', 'y') }));
  const texts = ['11.0f', '< 12', '13.0f', 'sum_ += ', '14.0f', 'break;', '15.0f', '16.0f'];
  expect(texts.map((text) => placeOf(text).line)).toEqual([3, 4, 5, 5, 6, 7, 10, 11]);
  expect(placeOf('sum_ += ')).toEqual(at(5, 17));
  for (const text of ['void walk_body', '__kernel', 'x_data[', 'y_data[']) expect(placeOf(text)).toEqual(at(2, 13));
  expect(placeOf('stream_data[')).toBeUndefined();
  expect(buffers).toEqual({
    brook_walk: {
      x_data: { name: 'x', read: at(5, 9) },
      table_data: { name: 'table' },
      y_data: { name: 'y', read: at(13, 3), write: at(13, 3) },
    },
  });
  expect(sources).toEqual([{ file: 'k.br', text: source }]);
});

test("each field of a struct stream has its own places, and a discard's copies have none", () => {
  const source = `typedef struct { float mass; float2 speed; } Body;
kernel void slow(Body from<>, out Body to<>) {
  to.mass = from.mass;
  to.speed.xy = from.speed / 2;
  if (from.mass > 1) discard;
}`;
  expect(traced(loadBrook(source, { args: streams('from', 'to') })).buffers.brook_slow).toEqual({
    from__mass_data: { name: 'from.mass', read: at(3, 13) },
    from__speed_data: { name: 'from.speed', read: at(4, 17) },
    to__mass_data: { name: 'to.mass', write: at(3, 3) },
    to__speed_data: { name: 'to.speed', write: at(4, 3) },
  });
});

test("a reduction's scaffold has its kernel's place in every pass", () => {
  const source = '\nreduce void add(float x<>, reduce float sum<>) {\n  sum += x;\n}';
  const { placeOf, buffers } = traced(loadBrook(source, { args: { x: { shape: [2 ** 16] }, sum: { shape: [1] } } }));
  expect(['void brook_add(', 'void brook_add_partials(', '*sum_ +='].map(placeOf)).toEqual([
    at(2, 13),
    at(2, 13),
    at(3, 3),
  ]);
  const sum_data = { name: 'sum', read: at(3, 3), write: at(3, 3) };
  expect(buffers.brook_add).toEqual({ x_data: { name: 'x', read: at(3, 10) }, sum_data });
  expect(buffers.brook_add_partials).toEqual({ sum_data });
});

test('a header is named from the experiment, and a kernel that it holds assigns at the call', () => {
  const files = {
    'e.json': JSON.stringify({ source: 'src/k.br', args: streams('x', 'y') }),
    'src/k.br': '#include "lib/set.h"\nkernel void top(float x<>, out float y<>) {\n  set(x, y);\n}',
    'src/lib/set.h': 'kernel void set(float a<>, out float b<>) {\n  b = 21 * a;\n}',
  };
  const { placeOf, buffers, sources } = traced(loadExperiment(project(files)));
  expect(placeOf('21.0f')).toEqual({ file: 'src/lib/set.h', line: 2, column: 3 });
  expect(buffers.brook_top.y_data).toEqual({ name: 'y', write: { file: 'src/k.br', line: 3, column: 10 } });
  expect(sources).toEqual(['src/lib/set.h', 'src/k.br'].map((file) => ({ file, text: files[file] })));
});

test('a shared array has its name', () => {
  const source = `Attribute[GroupSize(16)] kernel void turn(float x<>, out float y<>) {
  shared float ring[16];
  ring[instanceInGroup().x] = x;
  syncGroup();
  y = ring[15 - instanceInGroup().x];
}`;
  const { placeOf, buffers } = traced(loadBrook(source, { args: streams('x', 'y') }));
  expect(buffers.brook_turn.ring_shared).toEqual({ name: 'ring' });
  expect(placeOf('barrier(')).toEqual(at(4, 3));
});

test.each(['black-scholes', 'jacobi', 'matrix-product', 'saxpy', 'transpose'])(
  'the places of %s keep in step with its source in every layout',
  (name) => {
    const experiment = loadExperiment(join(checkout, 'examples', 'brook', `${name}.yaml`));
    for (const layout of ['buffer', 'buffer2d', 'tiled', 'folded']) {
      const recipe = recipeOf(experiment, { layout });
      const [lines, origins] = [['', ...recipe.source.trimEnd().split('\n')], recipe.origins()];
      expect(origins.lines).toHaveLength(lines.length);
      lines.forEach((line, index) => {
        if (/^(static inline|__kernel)/.test(line))
          expect(origins.lines[index] !== undefined, line).toBe(/_body\(|__kernel/.test(line));
      });
    }
  },
);

test('OpenCL C needs no origins', () => {
  expect(recipeOf(loadExperiment(join(checkout, 'examples', 'jacobi', 'jacobi.yaml'))).origins).toBeUndefined();
});
