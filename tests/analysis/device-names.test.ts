import { expect, test } from 'vitest';
import { sentenceOn } from '../../app/present/studies/findings.ts';
import { device } from './runs.ts';

test("a device's name keeps its case at the start of a sentence", () => {
  const run = { devices: [device('a', 'llvmpipe (LLVM 15.0.6, 256 bits)'), device('b')] };
  expect(sentenceOn(run, [null], 'llvmpipe is faster than Card B.')).toBe('llvmpipe is faster than Card B.');
  expect(sentenceOn(run, [null], 'the two are close.')).toBe('The two are close.');
});
