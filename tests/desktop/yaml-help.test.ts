import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { vocabularyOf } from '../../app/experiment/file/vocabulary.ts';
import { helpAt, suggestionsAt } from '../../renderer/views/editor/code/yaml-help.ts';

const vocabulary = vocabularyOf([
  '__kernel void blur(__global const float *src, __global float *dst) {}\n__kernel void sum(int n) {}',
  '__global__ void scan(float *values) {}',
  'kernel void twice(float a<>, out float b<>) { b = 2 * a; }',
]);

/** The caret is at the bar. */
const at = (ask, text) => ask(vocabulary, text.replace('|', ''), text.indexOf('|'));
const offered = (text) => at(suggestionsAt, text)?.options.map(({ label }) => label) ?? [];

test.each([
  ['|', 'source', 'shape'],
  ['source: k.cl\ngl|\nlocal: 4', 'global', 'source'],
  ['gl|obl: 4', 'global', 'shape'],
  ['args:\n  src:\n    |\nglobal: 4', 'shape', 'global'],
  ['args:\n  src: { shape: [4], f| }', 'fill', 'shape'],
  ['args:\n  src: { f|', 'fill', 'global'],
  ['args:\n  src: { fill: { |} }', 'uniform', 'shape'],
  ['args:\n  src: { use: | }', 'inout', 'shape'],
  ['args:\n  src:\n    type: fl|', 'float4', 'in'],
  ['args:\n  s: { sampler: { addressing: clamp-t| } }', 'clamp-to-edge', 'linear'],
  ['args:\n  src: { normalized: |}', 'true', 'in'],
  ['kernel: blur\nargs:\n  src: 1\n  |', 'dst', 'n'],
  ['kernel: twice\nargs: { | }', 'b', 'dst'],
  ['kernel: |', 'scan', 'source'],
  ['steps:\n  - kernel: sum\n    args: { | }', 'n', 'src'],
  ['steps:\n  - |', 'kernel', 'source'],
  ['reference:\n  |', 'source', 'flops'],
  ['defines: { TILE: [1, 2] }\nroles: { | }', 'TILE', 'variant'],
  ['roles: { TILE: v| }', 'variant', 'TILE'],
  ['values: { width: 4 }\nglobal: [2 * w|]', 'width', 'where'],
  ['values: { width: 4 }\nwhere:\n  - w|', 'width', 'where'],
  ['{\n  "source": "k.cl",\n  "gl|"\n}', 'global', 'source'],
  ['{ "args": { "src": { "use": "|" } } }', 'scratch', 'shape'],
])('%j offers %s and not %s', (text, wanted, unwanted) => {
  expect(offered(text)).toContain(wanted);
  expect(offered(text)).not.toContain(unwanted);
});

test.each(['# gl|', 'global: 4 # k|', 'values:\n  |', 'nonsense:\n  |'])('%j offers nothing', (text) => {
  expect(offered(text)).toEqual([]);
});

test.each([
  ['lo|cal: 4', /The work-group/],
  ['args: { src: { lo|cal: 4 } }', /Bytes of __local/],
  ['args: { src: { u|se: in } }', /One of: in +out/],
  ['args: { s|rc: 1 }', /const float \*src/],
  ['{ "glo|bal": 4 }', /Work-items/],
])('%j is explained', (text, pattern) => {
  const help = at(helpAt, text);
  expect(`${help.title} ${help.text}`).toMatch(pattern);
});

test("a name of the user's own is not taken for a key of the format", () => {
  expect(at(helpAt, 'values: { lo|cal: 4 }')).toBeNull();
  expect(at(helpAt, 'const|ructor: 4')).toBeNull();
});

test('any text can be asked at any place', async () => {
  const word = fc.constantFrom(...'args|kernel|steps|__proto__|: |\n|  |- |{|}|[|]|,|"|#|*a|&a |? |\t|é'.split('|'));
  await fc.assert(
    fc.property(fc.array(word, { maxLength: 20 }), fc.nat(), (words, number) => {
      const text = words.join('');
      const offset = number % (text.length + 1);
      expect(suggestionsAt(vocabulary, text, offset)?.from ?? 0).toBeLessThanOrEqual(offset);
      expect(helpAt(vocabulary, text, offset)?.to ?? 0).toBeLessThanOrEqual(text.length);
    }),
    { seed: 17, numRuns: 1000 },
  );
});
