import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { withContention } from '../../app/engine/contention.ts';

test.skipIf(process.platform !== 'linux')('work that shares the cores with busy programs is seen to wait', async () => {
  const busy = 'echo; while ((SECONDS < 5)); do :; done';
  const rivals = Array.from({ length: 3 * availableParallelism() }, () => spawn('bash', ['-c', busy]));
  onTestFinished(() => rivals.forEach((rival) => rival.kill()));
  await Promise.all(rivals.map((rival) => once(rival.stdout, 'data')));
  const { outcome, contention } = withContention(() => {
    for (const until = performance.now() + 300; performance.now() < until;);
    return 'done';
  });
  expect(outcome).toBe('done');
  expect(contention).toBeGreaterThan(0.3);
});
