import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Experiment } from '../../app/experiment/experiment.ts';
import { Files } from '../../app/experiment/file/files.ts';
import { Walker } from '../../app/experiment/bind/steps/walk.ts';
import { Mistake } from '../../app/model/experiments/mistake.ts';

const SOURCE = `
kernel void add(global const int *from, global int *to, int k) { to[get_global_id(0)] = from[get_global_id(0)] + k; }
kernel void halve(global float *f) { f[get_global_id(0)] /= 2; }`;
const TOP = `source: k.cl
values: { n: 8 }
kernel: add
global: [n]
args: { a: { shape: [n], fill: 1 }, b: { shape: [n] }, f: { shape: [n], fill: 1 }, c: { shape: [n], use: in } }
`;
const ADD = '{ args: { from: a, to: b, k: 1 } }';

function experiment(steps, top = TOP) {
  const texts = { '/e.yaml': `${top}steps: ${steps}\n`, '/k.cl': SOURCE };
  return new Experiment(Files.open('/e.yaml', texts));
}

/** What a sample does, where every read gives the next of `readings`. */
function walk(steps, readings = [], top = TOP) {
  const done = [];
  const holders = new Walker(experiment(steps, top).main.programOf({ n: 8 }).host, ['k']).run({
    launch({ args, global, scope }, held) {
      const buffer = (name) => held.get(args.get(name).name) ?? args.get(name).name;
      done.push(`${buffer('from')}>${buffer('to')} k=${args.get('k')?.values[0] ?? scope.get('k')} x${global}`);
    },
    fill: (array, value) => done.push(`${array}=${value}`),
    copy: (from, to) => done.push(`${to}:=${from}`),
    contents: () => ({ shape: [8], length: 8, at: () => readings.shift() }),
  });
  return { done, holders };
}

test('loops nest, and their names reach arguments, sizes and parameters of the same name', () => {
  const { done } = walk(
    '[{ for: { j: range(3), k: range(j) }, steps: [{ global: [n >> j], args: { from: a, to: b } }] }]',
  );
  expect(done).toEqual(['a>b k=0 x4', 'a>b k=0 x2', 'a>b k=1 x2']);
});

test.each([
  ['k: 100', '{ for: { k: range(2) }, steps: [STEP] }', [0, 1]],
  ['k: 2 ** j', '{ for: { j: range(2) }, steps: [STEP] }', [1, 2]],
  ['k: n', 'STEP, { read: { n: n - 1 } }, STEP', [8, 7]],
  ['k: 64 // (x - 1)', '{ read: { x: "b[0]" } }, STEP', [16]],
])("the top's %s follows the loops and reads", (scalar, steps, passed) => {
  const written = `[${steps.replaceAll('STEP', '{ args: { from: a, to: b } }')}]`;
  const { done } = walk(written, [5], TOP.replace('args: {', `args: { ${scalar},`));
  expect(done.map((launch) => Number(/k=(\d+)/.exec(launch)[1]))).toEqual(passed);
});

test.each(['b == 0', 'b != 1', 'not b', 'b'])('until: %s is refused, since b is a whole buffer', (condition) => {
  expect(() => walk(`[{ until: ${condition}, steps: [${ADD}] }]`)).toThrow(/whole (buffer|array)/);
});

test('after a swap, every kind of step means the buffer that the name now refers to', () => {
  const { done } = walk(`[{ swap: [a, b] }, ${ADD}, { fill: { a: 7 } }, { copy: { from: a, to: b } }]`);
  expect(done).toEqual(['b>a k=1 x8', 'b=7', 'a:=b']);
});

test('until runs its steps first, counts its turns, and skips a launch with no work-items', () => {
  const body = '[{ read: { left: "b[0]" } }, { global: [left], args: { from: a, to: b, k: turn } }]';
  expect(walk(`[{ until: left == 0, steps: ${body} }]`, [5, 3, 0]).done).toEqual(['a>b k=0 x5', 'a>b k=1 x3']);
});

test('until beside a for ends it early, or not at all', () => {
  const steps = `[{ for: { t: range(3) }, until: "b[0] < 1", steps: [${ADD}] }]`;
  expect(walk(steps, [4, 0]).done).toHaveLength(2);
  expect(walk(steps, [4, 4, 4]).done).toHaveLength(3);
});

test('an until that never holds fails at its limit, with the last values', () => {
  expect(() => walk(`[{ until: x == 0, limit: 2, steps: [${ADD}, { read: { x: "b[0]" } }] }]`, [4, 9])).toThrow(
    /e\.yaml:6:\d+: "x == 0" did not hold in 2 turns \(x=9\)/,
  );
});

test.each([
  [`[{ for: { k: 10 }, steps: [${ADD}] }]`, 'a list, such as range(10)'],
  [`[{ for: { n: range(2) }, steps: [${ADD}] }]`, 'n is taken'],
  ['[{ for: { k: range(2) } }]', 'This loop has no steps'],
  [`[{ steps: [${ADD}] }]`, 'A loop needs a for'],
  [`[{ for: { k: range(0) }, steps: [${ADD}] }]`, 'launch no kernel in this case'],
  [`[{ for: { k: range(2) }, kernel: add, steps: [${ADD}] }]`, 'for does not go with kernel'],
  [`[{ until: agian == 0, steps: [${ADD}, { read: { again: "b[0]" } }] }]`, /agian.*again/],
  [`[{ for: { j: range(1000), m: range(1000) }, steps: [${ADD}] }]`, 'at most 100,000 launches'],
  [`[${ADD}, { for: { j: range(2000), k: range(1000) }, steps: [{ swap: [a, b] }] }]`, 'at most 1,000,000 turns'],
  [`[${ADD}, { swap: [a, bb] }]`, /Unknown buffer "bb"/],
  [`[${ADD}, { swap: [a, a] }]`, 'one buffer twice'],
  [`[${ADD}, { swap: [a, c] }]`, 'changes c, which is an input'],
  [`[${ADD}, { kernel: halve }, { copy: { from: a, to: f } }]`, 'a is int and f is float'],
  [`[${ADD}, { fill: { b: 0.5 } }]`, 'cannot hold 0.5'],
  [`[${ADD}, { fill: { b: "a[i]" } }]`, 'takes one number'],
  [`[{ while: 1, steps: [${ADD}] }]`, 'There is no while'],
  [`[${ADD}, { copy: [a, b] }]`, 'as in copy: { from: a, to: b }'],
  [`[{ for: { k: range(0, n - 1, 2) }, steps: [${ADD}] }]`, 'put quotes round'],
  ['[{ swap: [a, b] }]', 'No step launches a kernel'],
  ['[{ args: { from: a, to: b, k: } }]', 'k has no value'],
  ['[{ args: { from: a, to: b, k: null } }]', 'takes a scalar argument'],
])('%s is refused before anything runs', (steps, message) => {
  expect(() => experiment(steps).validate({ n: 8 })).toThrow(message);
});

test('any tree of steps is accepted, or refused at a place', () => {
  const expression = fc.constantFrom('k', 'x', 'turn', 'b[0]', 'n // x', 'range(2)', 'range(x)', 'a', 1, -1, '');
  const buffer = fc.constantFrom('a', 'b', 'c', 'f', 'n');
  const { steps } = fc.letrec((tie) => ({
    steps: fc.array(tie('step'), { minLength: 1, maxLength: 3 }),
    step: fc.oneof(
      { maxDepth: 2 },
      fc.record({ args: fc.record({ from: buffer, to: buffer, k: expression }) }),
      fc.record({ swap: fc.tuple(buffer, buffer) }),
      fc.record({ fill: fc.dictionary(buffer, expression) }),
      fc.record({ copy: fc.record({ from: buffer, to: buffer }) }),
      fc.record({ read: fc.record({ x: expression }) }),
      fc.record({ for: fc.record({ k: expression }), steps: tie('steps') }),
      fc.record({ until: expression, limit: fc.constant(3), steps: tie('steps') }),
    ),
  }));
  const holds = (tree) => {
    try {
      experiment(JSON.stringify(tree)).validate({ n: 8 });
    } catch (error) {
      expect(error).toBeInstanceOf(Mistake);
    }
  };
  fc.assert(fc.property(steps, holds), { seed: 18, numRuns: 100 });
});
