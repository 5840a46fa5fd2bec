import { expect, test } from 'vitest';
import { compile } from '../../app/backends/cuda/compile.ts';
import { batchesOf, sourceOf } from '../../scripts/bench/builtins/programs.ts';
import { allCases, FAMILIES } from '../../scripts/bench/builtins/table.ts';
import { hasNvrtc, nvrtc } from '../support/nvrtc.ts';

test.skipIf(!hasNvrtc).each(Object.keys(FAMILIES))('NVRTC compiles the built-in functions: %s', (family) => {
  // For its oldest card, which has the fewest instructions. Assembling would take as long again.
  const capability = Math.min(...nvrtc.capabilities);
  const compilers = { nvrtc: { ...nvrtc, target: () => `-arch=compute_${capability}` } };
  const logs = batchesOf(allCases([family])).map((batch) => {
    try {
      return compile(compilers, capability, sourceOf(batch), []).log;
    } catch (error) {
      return error.log ?? error.message;
    }
  });
  expect(new Set(logs)).toEqual(new Set(['']));
});
