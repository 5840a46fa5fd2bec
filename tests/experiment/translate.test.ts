import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { valuesFrom } from '../../app/arrays/fill.ts';
import { readerOf, writerOf } from '../../app/arrays/numbers.ts';
import { ELEMENT_ARRAYS } from '../../app/arrays/elements.ts';
import { defaultFill, otherDefaultFill } from '../../app/arrays/random-fills.ts';
import { initialContents } from '../../app/experiment/bind/fill-order.ts';
import { blockwise, elementwise, makeFill } from '../../app/experiment/bind/fills.ts';
import { Formula } from '../../app/expression/formula.ts';
import { InputError, unlessThrown } from '../../app/model/errors.ts';
import { allowThreads } from '../../app/system/threads.ts';

allowThreads();

const array = (type, shape, fill) => initialContents({ type, shape, fill });
const scope = new Map([
  ['x', array('float', [24], otherDefaultFill('x', 'float', true))],
  ['m', array('int', [4, 6], defaultFill('m', 'int'))],
  ['h', array('half', [16], defaultFill('h', 'half'))],
  ['w', [0.25, 0.5, -3]],
  ['n', 24],
  ['mode', 'fast'],
]);
const PLACE = { file: 'e.yaml', line: 1, column: 1 };
const formulaOf = (text) => new Formula(text, PLACE);

const leaves = 'i k x[i] h[i] m[i] n 0 1 2 3 -7 31 0.5 1e300 2**31 2**52 inf True random() sum(x) (mode=="fast")';
const OPERATORS = '+ - * / // % ** << >> & | ^ < <= > >= == != and or'.split(' ');
const FUNCTIONS = 'sqrt exp log sin tanh float fabs abs int floor ceil round bool - ~ + not'.split(' ');

const { expression } = fc.letrec((tie) => {
  const part = tie('expression');
  const form = (write, ...parts) => fc.tuple(...parts).map((values) => `(${write(...values)})`);
  const [operator, fold] = [fc.constantFrom(...OPERATORS), fc.constantFrom('sum', 'prod', 'min', 'max')];
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      { weight: 3, arbitrary: fc.constantFrom(...leaves.split(' ')).map((leaf) => `(${leaf})`) },
      { weight: 6, arbitrary: form((a, op, b) => `${a} ${op} ${b}`, part, operator, part) },
      form((a, first, b, second, c) => `${a} ${first} ${b} ${second} ${c}`, part, operator, part, operator, part),
      form((name, a) => `${name}(${a})`, fc.constantFrom(...FUNCTIONS), part),
      form((name, a, b) => `${name}(${a}, ${b})`, fc.constantFrom('min', 'max', 'pow', 'atan2'), part, part),
      form((a, b, c) => `${a} if ${b} else ${c}`, part, part, part),
      form((name, a) => `${name}[${a}]`, fc.constantFrom('x', 'w', 'm'), part),
      form((a, b) => `m[${a}, ${b}]`, part, part),
      form((name, a, b) => `${name}([${a}, ${b}])`, fold, part, part),
      form(
        (name, a, list, b) => `${name}(${a} for k in ${list} if ${b})`,
        fold,
        part,
        fc.constantFrom('range(3)', 'range(i)', 'range(i, -2, -3)', 'w', 'x', '[i, 2]'),
        part,
      ),
    ),
  };
});

test("a translated expression gives the interpreter's value, or gives up", async () => {
  let [compared, all] = [0, 0];
  const names = new Map(scope).set('k', 2);
  const property = fc.property(expression, (text) => {
    const formula = Formula.attempt(text, PLACE);
    fc.pre(formula !== null);
    const [interpret, blocks] = [elementwise(formula, names, 'y'), blockwise(formula, names, 'y')];
    for (const index of [0, 1, 5, 17, 30]) {
      const [wanted, cell] = [unlessThrown(() => interpret(index), null, InputError), new Float64Array(1)];
      all += Number(typeof wanted === 'number');
      if (!blocks?.(cell, index)) continue;
      compared++;
      expect(typeof wanted).toBe('number');
      expect(cell[0] + 0).toBe(wanted + 0);
    }
  });
  await fc.assert(property, { seed: 19, numRuns: 4000 });
  expect(compared).toBeGreaterThan(0.8 * all);
});

test.each([
  'n * x[i] + 1',
  'sum(x[(i + k) % n] * w[k] for k in range(3))',
  'x[i - 1] + x[i] if 0 < i < n - 1 else 0',
  'm[i // 6, i % 6] >> 2',
  'x[i] / sum(x)',
])('%s needs no interpreter', (text) => {
  const [formula, block] = [formulaOf(text), new Float64Array(20)];
  expect(blockwise(formula, scope, 'y')(block, 3)).toBe(true);
  const interpret = elementwise(formula, scope, 'y');
  expect([...block]).toEqual([...block.keys()].map((at) => interpret(3 + at)));
});

test("none of the user's text is in the loop", () => {
  const names = new Map([...scope, ['process', 3], ['first', scope.get('x')]]);
  const text = 'sum(first[at] * process for at in range(i) if mode != "\'; throw secret")';
  const { source } = formulaOf(text).translate(names, () => undefined);
  expect(source).not.toMatch(/process|secret|mode/);
  const cell = new Float64Array(1);
  blockwise(formulaOf(text), names, 'y')(cell, 5);
  expect(cell[0]).toBe(elementwise(formulaOf(text), names, 'y')(5));
});

test.each(['uchar', 'int', 'uint', 'long', 'half', 'float'])('a long fill of %s is exact, also beyond 2^53', (type) => {
  const [formula, length] = [formulaOf('i * 12345.5 if i % 3 else (i * 2**36 + 1) % 1001'), 2 ** 18 + 5];
  const wanted = new ELEMENT_ARRAYS[type](length);
  const [write, interpret] = [writerOf(type, wanted), elementwise(formula, scope, 'y')];
  for (let at = 0; at < length; at++) write(at, interpret(at));
  const made = valuesFrom(makeFill(formula, 'y', type, scope), type, length);
  const [ours, theirs] = [made, wanted].map((values) => readerOf(type, values));
  expect([...made.keys()].find((at) => ours(at) !== theirs(at))).toBeUndefined();
});

test('a mistake far into a fill names the first index that has it', () => {
  const fill = makeFill(formulaOf('sin(i) / (i % 3000000 - 2999999)'), 'y', 'float', scope);
  expect(() => valuesFrom(fill, 'float', 2 ** 24)).toThrow(/with i=2999999: Division by zero/);
});
