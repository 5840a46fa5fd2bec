import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { specOf, textOf } from '../../renderer/state/editor/spec-text.ts';
import { readEntries, setEntry, valueAt } from '../../renderer/state/editor/yaml-entries.ts';

const set = (text, keys, value) => setEntry(text, ['args', ...keys.split('.')], value);
const inArgs = (lines) => `args:\n${lines.replace(/^/gm, '  ')}\nbytes:   4 # after\n`;

test.each([
  ['a: 1  # c', 'a', '2.50', 'a: 2.50  # c'],
  ["a: 'n'", 'a', 'n + 1', "a: 'n + 1'"],
  ['a: 1', 'a', '*n', 'a: "*n"'],
  ['a:', 'a', '1', 'a: 1'],
  ['a: # c', 'a', '1', 'a: 1 # c'],
  ['a: >- # c\n  n +\n  1\nb: 2', 'a', 'n', 'a: n # c\nb: 2'],
  ['a: [0x10,2] # c', 'a', ['0x10', '3'], 'a: [0x10,3] # c'],
  ['a: [1, # c\n  2] # d', 'a', '5', 'a: 5 # c\n  # d'],
  ['a: 1 # c', 'b', '2', 'a: 1 # c\nb: 2'],
  ['a: {shape: [n]} # c', 'a.fill', 'min(i, 2)', 'a: {shape: [n], fill: "min(i, 2)"} # c'],
  ['a: { shape: [n], fill: 1 }', 'a.fill', null, 'a: { shape: [n] }'],
  ['a: { shape: [n], fill: 1 }', 'a.shape', null, 'a: { fill: 1 }'],
  ['a: {\n  shape: n, # c\n  }', 'a.fill', '1', 'a: {\n  shape: n, # c\n  fill: 1,\n  }'],
  ['a:\n    shape: n # c\n# d\nb: 1', 'a.fill', '1', 'a:\n    shape: n # c\n    fill: 1\n# d\nb: 1'],
  ['a:\n  # c\n  fill: 1\n  shape: n', 'a.fill', null, 'a:\n  # c\n  shape: n'],
  ['a:\n  fill: 1 # c\n  shape: n', 'a.fill', null, 'a:\n  # c\n  shape: n'],
  ['a:\n- h # c\n- w # d', 'a', ['z', 'h', 'w'], 'a:\n- z\n- h # c\n- w # d'],
  ['a:\n- h\n- w # d', 'a', ['w'], 'a:\n- w # d'],
  ['a: &x { shape: n }\nb: *x # c', 'b.fill', '1', 'a: &x { shape: n }\nb: { <<: *x, fill: 1 } # c'],
  [
    'a:\n  fill: {uniform: [0, 1], seed: 3} # c\n  later: 1',
    'a.fill',
    { uniform: ['0', '2'], seed: '3' },
    'a:\n  fill: {uniform: [0, 2], seed: 3} # c\n  later: 1',
  ],
  [
    'a:\n  fill:\n    uniform: [0, 1] # c\n    seed: 3 # d',
    'a.fill',
    { normal: ['0', '1'], seed: '3' },
    'a:\n  fill:\n    # c\n    seed: 3 # d\n    normal: [0, 1]',
  ],
  ['a: &x 1\nb: *x', 'a', '2', 'a: &x 2\nb: *x'],
])('in %j, setting %s to %j', (before, keys, value, after) => {
  expect(set(inArgs(before), keys, value)).toBe(inArgs(after));
});

test.each([
  ['source: k.cl # c', 'source: k.cl # c\nargs:\n  a: { fill: 1 }'],
  ['args: # c\n  # b: 1\n---\n', 'args: # c\n  a: { fill: 1 }\n  # b: 1\n---\n'],
  ['{"args":{"a":{"fill":"n"}}}', '{"args":{"a":{"fill":1}}}'],
  ['{\n\t"source": "k.cl"\n}', '{\n\t"source": "k.cl",\n\t"args": { "a": { "fill": 1 } }\n}'],
])('%j takes a value in its own style', (before, after) => {
  expect(set(before, 'a.fill', '1')).toBe(after);
});

test('a change that cannot be made says why', () => {
  expect(() => set(inArgs('a: &x { fill: 1 }\nb: { <<: *x }'), 'b.fill', null)).toThrow('comes from the anchor');
  expect(() => set('args: [', 'a', '1')).toThrow('in the text of the file');
});

const word = fc.constantFrom('n', '2.0', '1e-3', 'max(a, b)', 'a ? b : c', '#', "it's", '*', '-', '---', '[1', 'π');
const key = fc.constantFrom('shape', 'fill', 'type');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    word,
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { noNullPrototype: true }),
  ),
}));

/** Writes a value in a style that `choose` picks, with numbered comments wherever they can stand. */
function styled(data, choose) {
  let count = 0;
  const comment = () => (choose(2) ? ` # c${count++}.` : '');
  const entries = (node) => Object.entries(node).map(([name, item]) => [Array.isArray(node) ? '' : `${name}:`, item]);
  function flow(node, pad) {
    if (typeof node === 'string') return /^\w+$/.test(node) ? node : JSON.stringify(node);
    const gap = () =>
      choose(3) ? ' '.repeat(choose(2)) : `${comment()}\n${pad}${choose(4) ? '' : `${comment()}\n${pad}`}`;
    const items = entries(node).map(([label, item]) => `${gap()}${label && `${label} `}${flow(item, pad)}`);
    const inside = items.join(',') + (items.length > 0 && !choose(4) ? ',' : '') + gap();
    return Array.isArray(node) ? `[${inside}]` : `{${inside}}`;
  }
  function block(node, pad) {
    if (typeof node === 'string' && !choose(6)) return ` >-${comment()}\n${pad}${node}`;
    if (typeof node === 'string' || entries(node).length === 0 || !choose(3)) return ` ${flow(node, pad)}${comment()}`;
    const own = Array.isArray(node) && pad.length % 2 === 0 && choose(2) ? pad.slice(2) : pad;
    const lines = entries(node).map(
      ([label, item]) =>
        `${choose(4) ? '' : `\n${comment()}`}\n${own}${label || '-'}${block(item, own + (label ? '  ' : ' '.repeat(3 - (own.length % 2))))}`,
    );
    return comment() + lines.join('');
  }
  return `first:  1\nargs:${block(data, '  ')}\nlast:  2\n`;
}

test('whatever the layout, a change gives the value, and keeps the other values and every comment', () => {
  const comments = (text) => text.match(/# c\d+\./g) ?? [];
  const choices = fc.array(fc.nat(11), { minLength: 97, maxLength: 97 });
  fc.assert(
    fc.property(value, value, fc.option(key), fc.option(value), choices, (a, b, inner, wanted, picks) => {
      let at = 0;
      const before = styled({ a, b }, (count) => picks[at++ % picks.length] % count);
      fc.pre(readEntries(before) !== null);
      const keys = inner ? ['args', 'a', inner] : ['args', 'a'];
      const after = setEntry(before, keys, wanted);
      const entries = readEntries(after);
      expect([valueAt(entries, keys), entries.args.b], after).toEqual([wanted, b]);
      expect(comments(after), after).toEqual(comments(before));
      expect(after).toMatch(/^first: {2}1\nargs:[^]*\nlast: {2}2\n$/);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('whatever is typed reaches the file, and JSON stays JSON', () => {
  const typed = fc.string({ unit: fc.constantFrom(...'[]{},:#*&!|>\'"\\-?% 1.an') });
  fc.assert(
    fc.property(typed, (text) => {
      const spec = specOf(text);
      for (const before of ['args:\n  a: x # c\n', 'args: { a: x }', '{ "args": { "a": "x" } }']) {
        const after = set(before, 'a', spec);
        expect(textOf(readEntries(after).args.a)).toBe(textOf(spec));
        expect(Object.keys((before.startsWith('{') ? JSON.parse(after) : parse(after)).args)).toEqual(['a']);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
