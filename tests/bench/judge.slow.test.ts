import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { planRun } from '../../app/workbench/schedule/planning.ts';
import { Judge } from '../../scripts/bench/mutants/judge.ts';
import { allSubjects } from '../../scripts/bench/mutants/subjects.ts';
import { cpu, inventory } from '../support/devices.ts';

const scratch = mkdtempSync(join(tmpdir(), 'weir-mutants-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const casesOf = (sweeps) => planRun({ sweeps, devices: [cpu.device.id], quick: true }, inventory).cases;

test('every subject has cases', () => {
  for (const { name, sweeps } of allSubjects()) expect(casesOf(sweeps).length, name).toBeGreaterThan(0);
});

test("a mutant's effect does not depend on the check, so a loose one shows as a survivor", async () => {
  const source =
    '__kernel void k(__global const float *a, __global float *b) { int i = get_global_id(0); b[i] = 2 * a[i]; }';
  const file = join(scratch, 'loose.json');
  writeFileSync(join(scratch, 'k.cl'), source);
  const args = { a: { shape: [64], fill: 'random' }, b: { shape: [64] } };
  const expectation = { b: { value: '2 * a[i]', rtol: 0.1 } };
  writeFileSync(file, JSON.stringify({ source: 'k.cl', global: [64], args, expect: expectation }));
  const judge = new Judge(scratch);
  const original = await judge.runOriginal(
    { name: 'loose', repeats: [] },
    casesOf([{ workload: '', file, axes: {} }])[0],
  );
  const start = original.source.indexOf('= 2 *');
  const outcomeOf = async (text) => {
    const { effect, verdict } = await judge.runMutant({ of: original, mutation: { start, end: start + 5, text } });
    return [effect, verdict];
  };

  expect(await outcomeOf('= 2.1f *')).toEqual(['changed', 'passed']);
  expect(await outcomeOf('= a[i] +')).toEqual(['same', undefined]);
  expect(await outcomeOf('= absent *')).toEqual(['not built', undefined]);
  expect(await outcomeOf('= (isnan(b[i]) ? 0 : b[i]) + 2 *')).toEqual(['changed', 'refused']);
});
