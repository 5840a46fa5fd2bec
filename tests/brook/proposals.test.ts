import { expect, test } from 'vitest';
import { brookSource, inspectExperiment, loadExperiment } from '../../app/workbench/experiments.ts';
import { project } from '../experiment/support.ts';

const HELPER = 'kernel void helper(float a<>, out float b<>) { b = a; }\n';
const BAD = 'kernel void bad(float a<>, out float b<>) { helper(nothing, b); }\n';
const GOOD = 'kernel void good(float s, float2 t, float a<>, vout[2] float b<>) { b = s * a + t; push(b); }\n';
const ARGS = 'source: k.br\nargs: { s: 1, t: 2, a: { shape: [4] }, b: { shape: [4] } }\n';
const problemsOf = (files) => inspectExperiment(project(files)).problems.map(({ message }) => message);

test('a bare file runs the kernel that it can, on factors that hide no mistake', () => {
  const file = project({ 'k.br': HELPER + BAD + GOOD });
  expect(loadExperiment(file).assumptions).toEqual([
    'Left out for a mistake: bad.',
    'The size is n = 1048576.',
    's is 0.7.',
    't is [0.41, 0.83].',
    'a is random, of shape [n].',
    'b has room for [2 * n] pushes.',
    'b_count gets the number of pushes.',
  ]);
  expect(brookSource(file, {})).toMatch(/__kernel void brook_good[^]*\/\/ bad cannot run.*k\.br:2:52: Unknown name/);
});

test('a refused kernel is an error where it is asked for, and no other runs in its place', () => {
  const source = { 'k.br': HELPER + BAD + GOOD };
  expect(problemsOf({ 'e.yaml': `${ARGS}kernel: good`, ...source })).toEqual([]);
  expect(problemsOf({ 'e.yaml': `${ARGS}kernel: bad`, ...source })).toEqual([expect.stringContaining('"nothing"')]);
  expect(problemsOf({ 'e.yaml': ARGS, ...source })).toEqual([expect.stringContaining('Say which kernel')]);
  expect(problemsOf({ 'k.br': HELPER + BAD })).toEqual([expect.stringContaining('"nothing"')]);
});
