import { describe, expect, test } from 'vitest';
import { tally } from '../../scripts/checks/tally.mjs';

describe('the closing lines of npm test', () => {
  const assertionResults = [
    { fullName: 'adds', status: 'passed' },
    { fullName: 'streams [gpu]', status: 'skipped' },
    { fullName: 'prints a PDF', status: 'skipped' },
  ];
  const files = [{ name: 'a.test.ts', status: 'passed', assertionResults }];

  test('name each skip', () => {
    expect(tally(files, { otherFailures: [], onlyGpuMaySkip: false })).toEqual({
      ok: true,
      lines: ['Skipped: streams [gpu]', 'Skipped: prints a PDF', '1 passed, 0 failed, 2 skipped'],
    });
  });

  test('fail a skip that needs no GPU, in CI', () => {
    const { ok, lines } = tally(files, { otherFailures: [], onlyGpuMaySkip: true });
    expect([ok, lines.at(-1)]).toEqual([false, '1 passed, 1 failed, 1 skipped']);
  });

  test('count a failed check and a file that did not load', () => {
    const broken = [{ name: 'b.test.ts', status: 'failed', assertionResults: [] }];
    expect(tally(broken, { otherFailures: ['tsc'], onlyGpuMaySkip: false })).toEqual({
      ok: false,
      lines: ['Failed: tsc', 'Failed: b.test.ts', '0 passed, 2 failed, 0 skipped'],
    });
  });
});
