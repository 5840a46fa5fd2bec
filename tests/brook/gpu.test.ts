import { describe, expect, test } from 'vitest';
import { LAYOUTS } from '../../app/model/workloads/layouts.ts';
import { inventory } from '../support/devices.ts';
import { FIXED, GROUPS, PUSHES } from './dialects.ts';
import { CLASSICS, ORDERED, TYPES } from './programs.ts';
import { randomKernel } from './random-kernel.ts';
import { runBrook, series } from './support.ts';

for (const api of ['opencl', 'cuda']) {
  const target = inventory.targets.find(({ device }) => device.kind === 'gpu' && device.api === api);

  describe.skipIf(!target)(`[gpu] ${api}`, () => {
    test.each(LAYOUTS)('known answers in %s', (layout) => {
      for (const [{ source, answers, ...spec }, width] of [
        [CLASSICS, 'auto'],
        [TYPES, 2],
        [ORDERED, 4],
        [PUSHES, 2],
        [FIXED, 4],
        [GROUPS, 'auto'],
      ])
        expect(runBrook(source, spec, { layout, width }, { target })).toMatchObject({
          checked: true,
          outputs: answers,
        });
    });

    test.each(series(12, (seed) => seed))('random kernel %i', (seed) => {
      const { source, spec, params } = randomKernel(seed);
      expect(runBrook(source, spec, params, { target }).checked).toBe(true);
    });
  });
}
