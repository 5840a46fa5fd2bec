import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { reproduceCommands, shellQuote } from '../../app/model/command-line.ts';
import { makeRun } from './runs.ts';

test('the command spells out devices, axes and options', () => {
  const sweeps = [{ workload: 'blur', axes: { tile: [1, 2], n: [2 ** 20] } }];
  const run = makeRun({ request: { sweeps, quick: true, flushCache: true, timeoutSeconds: 5 } });
  expect(reproduceCommands(run)).toEqual([
    "weir run blur --device a --set tile=1,2 --set 'n=2^20' --quick --flush-cache --timeout 5",
  ]);
});

test.skipIf(process.platform === 'win32')('a shell reads back every quoted word', async () => {
  const words = await fc.sample(fc.string({ unit: fc.constantFrom(...`ab '"$\\*?~#=!{},\n`) }), {
    seed: 1,
    numRuns: 300,
  });
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(shellQuote).join(' ')}`], { encoding: 'utf8' });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});
