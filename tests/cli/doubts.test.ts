import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Database } from '../../app/history/database.ts';
import { importRuns } from '../../app/history/import.ts';
import { HISTORY_FILE } from '../../app/workbench/workbench.ts';
import { HOT, warnedRun } from '../analysis/doubted-runs.ts';
import { tempHome, weir } from '../support/cli.ts';

test('variants that share a mistake agree, and one that differs on negative inputs has a warning', async () => {
  const home = tempHome();
  writeFileSync(
    join(home, 'relu.cl'),
    `kernel void relu(global const float *a, global float *o) {
      int i = get_global_id(0);
      o[i] = 1 + (TILE == 8 ? a[i] : fmax(a[i], 0.0f));
    }`,
  );
  writeFileSync(
    join(home, 'relu.yaml'),
    'source: relu.cl\ndefines: { TILE: [4, 8, 16] }\nglobal: [256]\nargs: { a: { shape: [256] }, o: { shape: [256] } }',
  );
  const { stdout } = await weir(['run', 'relu.yaml', '--quick', '--device', 'pocl'], { home });
  expect(stdout).toContain('3 cases: 2 agree with TILE=4 (1 with a warning), 1 unchecked');
  expect(stdout).toMatch(/^2 +8 .* agrees with TILE=4 \(warning\)/m);
  expect(stdout).toMatch(/^Warning: .*negative/m);
  expect(stdout).not.toMatch(/correct|✓/);
});

test('a case shows its warnings, its way of sampling and the card in each round', async () => {
  const home = tempHome();
  const db = new Database(join(home, HISTORY_FILE));
  importRuns(db, [warnedRun()]);
  db.close();
  const { stdout } = await weir(['show', 'warned', '--case', '4'], { home });
  for (const text of [`Warning: ${HOT}`, 'queued behind a busy device', 'the mean of 200 launches'])
    expect(stdout).toContain(text);
  expect(stdout).toMatch(/^ +2 .* 1,980 +1,980 +2,619 +310 +–\n +3 .* 1,410 +1,980 +2,619 +690 +heat$/m);
});
