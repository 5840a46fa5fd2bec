import { expect, test } from 'vitest';
import { differencesOf, referenceSource, runBatches } from '../../scripts/bench/builtins/builtins.ts';
import { isWithin, nameOf } from '../../scripts/bench/builtins/compare.ts';
import { makeInputs } from '../../scripts/bench/builtins/inputs.ts';
import { batchesOf, sourceOf } from '../../scripts/bench/builtins/programs.ts';
import { allCases } from '../../scripts/bench/builtins/table.ts';
import { cpu } from '../support/devices.ts';

/** Each is right for most arguments. */
const STAND_INS = {
  'float3: length(x)': ['sqrt(dot(x, x))', false],
  'double2: normalize(x)': ['x * rsqrt(dot(x, x))', false],
  'long: mad_sat(x, y, z)': ['add_sat(x * y, z)', false],
  'float: pown(x, n)': ['pow(x, (float)n)', false],
  'float: powr(x, y)': ['x < 0 ? NAN : pow(x, y)', false],
  'float: trunc(x)': ['trunc(x) + 0.0f', false],
  'float: convert_int_sat_rte(x)': ['convert_int_sat(round(x))', false],
  'float: log(x)': ['log(x) * (1 + 8 * FLT_EPSILON)', false],
  'float: half_exp(x)': ['half_exp(x) < FLT_MIN ? FLT_MIN / 2 : half_exp(x)', false],
  'float: half_exp2(x)': ['exp2(x) < FLT_MIN ? 0 : exp2(x)', true],
  'float: fast_length(x)': ['x == 0 ? FLT_MIN / 2 : fast_length(x)', false],
  'float: exp(x)': ['(float)exp((double)x)', true],
  'float: fmax(x, y)': ['fmax(y, x)', true],
  'float: convert_uchar(x)': ['convert_uchar_sat(x)', true],
};

test('a wrong function fails the comparison, and one that the specification allows does not', async () => {
  const cases = allCases().filter((each) => nameOf(each) in STAND_INS);
  expect(cases).toHaveLength(Object.keys(STAND_INS).length);
  const batches = batchesOf(cases.map((each) => ({ ...each, family: 'one kernel' })));
  const replaced = (each) => ({ ...each, row: { ...each.row, call: STAND_INS[nameOf(each)][0] } });
  const [expected, found] = await Promise.all([
    runBatches(cpu, batches, referenceSource),
    runBatches(cpu, batches, (batch) => sourceOf({ ...batch, cases: batch.cases.map(replaced) })),
  ]);
  const wrong = [...differencesOf(batches, found, expected).values()].filter(({ wrongLanes }) => wrongLanes > 0);
  const refused = Object.keys(STAND_INS).filter((name) => !STAND_INS[name][1]);
  expect(wrong.map(({ what }) => what).sort()).toEqual(refused.sort());
});

test('a kernel that does not build fails all of its cases, with the log', async () => {
  const batches = batchesOf(allCases(['work-items'])).slice(0, 1);
  const found = await runBatches(cpu, batches, () => '#error no such function');
  const differences = [...differencesOf(batches, found, found).values()];
  expect(differences).toHaveLength(batches[0].cases.length);
  expect(differences[0].examples[0]).toContain('no such function');
});

test.each([
  [1 + 2 ** -22, 1, 2, true],
  [1 + 2 ** -22, 1, 1, false],
  [-(2 ** -149), 2 ** -149, 1, false],
  [0, -0, 16, false],
  [NaN, Infinity, 16, false],
  [NaN, NaN, 0, true],
])('%d for the float %d within %d ulps is %s', (found, expected, ulps, verdict) => {
  expect(isWithin(found, expected, 'float', ulps, 0)).toBe(verdict);
});

test('the inputs hold the edges, and are mostly numbers', () => {
  const { float, double, long, uchar } = makeInputs();
  const has = (values, wanted) => wanted.filter((edge) => !values.some((value) => Object.is(value, edge)));
  expect(has(float, [NaN, -Infinity, -0, 2 ** -149, 2 ** 31])).toEqual([]);
  expect(has(double, [Number.MIN_VALUE, Number.MAX_VALUE])).toEqual([]);
  expect([...has(long, [-(2n ** 63n), 2n ** 63n - 1n]), ...has(uchar, [0, 255])]).toEqual([]);
  for (const reals of [float, double]) expect(reals.filter(Number.isNaN).length).toBeLessThan(reals.length / 50);
});
