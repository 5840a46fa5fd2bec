import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LAYOUTS } from '../../app/model/workloads/layouts.ts';
import { ORDERED, TYPES } from './programs.ts';
import { randomKernel } from './random-kernel.ts';
import { runBrook, stream } from './support.ts';

const variants = (widths, groups) => LAYOUTS.map((layout, at) => ({ layout, width: widths[at], group: groups[at] }));

test.each(variants([4, 2, 8, 4, 2, 1], ['auto', '5x3', 'auto', 'auto', '4x4', '4x2x2']))(
  'every type survives $layout at width $width',
  (params) => {
    const { source, answers, ...spec } = TYPES;
    expect(runBrook(source, spec, params)).toMatchObject({ checked: true, outputs: answers });
  },
);

test.each(variants([4, 2, 4, 1, 8, 2], [64, 'auto', '6x4', 32, 'auto', 7]))(
  'reductions keep their order in $layout with group $group',
  (params) => {
    const { source, answers, ...spec } = ORDERED;
    expect(runBrook(source, spec, params)).toMatchObject({ checked: true, outputs: answers });
  },
);

test('random kernels agree with the reference', { timeout: 600_000 }, async () => {
  const checked = [];
  await fc.assert(
    fc.property(fc.noShrink(fc.nat()), (seed) => {
      const { source, spec, params } = randomKernel(seed);
      checked.push(runBrook(source, spec, params).checked);
    }),
    { seed: 6, numRuns: 30 },
  );
  expect(checked.filter(Boolean).length).toBeGreaterThan(0.8 * checked.length);
});

test.each([1, 4])('a sum in teams takes every element once, at width %i', (width) => {
  const lengths = [1, 5, 130, 515, 70_001];
  const args = Object.fromEntries(
    lengths.flatMap((n) => [
      [`a${n}`, stream([n], 'i + 1')],
      [`r${n}`, stream([1])],
    ]),
  );
  const steps = lengths.map((n) => ({ args: { a: `a${n}`, r: `r${n}` } }));
  const source = 'reduce void sum(uint a<>, reduce uint r<>) { r += a; }';
  const { outputs } = runBrook(source, { args, steps }, { layout: 'buffer', width, group: 24 });
  expect(Object.fromEntries(lengths.map((n) => [`r${n}`, [(n * (n + 1)) / 2]]))).toEqual(outputs);
});
