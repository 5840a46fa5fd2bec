import { expect, test } from 'vitest';
import { LAYOUTS } from '../../app/model/workloads/layouts.ts';
import { compileForH200, h200, hasNvrtc } from '../support/nvrtc.ts';
import { CLASSICS, ORDERED, TYPES } from './programs.ts';
import { randomKernel } from './random-kernel.ts';
import { loadBrook } from './support.ts';

test.skipIf(!hasNvrtc).each(LAYOUTS)('the source for %s compiles for CUDA', (layout) => {
  const at = LAYOUTS.indexOf(layout);
  const { source, args, steps } = [CLASSICS, TYPES, ORDERED][at % 3];
  for (const program of [{ source, spec: { args, steps } }, randomKernel(at)]) {
    const recipe = loadBrook(program.source, program.spec).prepare({ layout, width: 2, group: 'auto' }, h200);
    expect(compileForH200(recipe.source, recipe.options).kernels).not.toEqual([]);
  }
});
