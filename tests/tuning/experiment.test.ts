import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { problemsOf } from '../../app/tuning/problems.ts';
import { loadExperiment } from '../../app/workbench/experiments.ts';
import { tempHome, weir } from '../support/cli.ts';
import { range, runSearch } from './spaces.ts';

function experiment(defines, where = []) {
  const home = tempHome();
  const file = join(home, 'fill.json');
  const args = { out: { type: 'int', shape: [64] } };
  writeFileSync(join(home, 'fill.cl'), '__kernel void fill(__global int *out) { out[get_global_id(0)] = A > 1; }');
  writeFileSync(file, JSON.stringify({ source: 'fill.cl', defines, where, global: [64], args }));
  return { home, file };
}

function spaceOf(file) {
  const workload = loadExperiment(file);
  return problemsOf(workload, workload.defaults())[0].space;
}

test('where conditions that allow 55 of 10^9 points are counted and met', () => {
  const ids = [...'ABCDEFGHI'];
  const chain = ids.slice(2).map((id, at) => `${id} == ${ids[at + 1]}`);
  const space = spaceOf(experiment(Object.fromEntries(ids.map((id) => [id, range(10)])), ['A <= I', ...chain]).file);
  expect(space.size).toBe(55);
  expect(runSearch(space, 'random', 1, 20, () => 1).filter(({ A, B, I }) => A <= B && B === I)).toHaveLength(20);
});

test('a condition may guard a division in the next, and an unguarded one is a mistake', () => {
  const defines = { A: [0, 2, 3], B: [1, 2] };
  expect(spaceOf(experiment(defines, ['A * B > 0', '4 % A == 0']).file).size).toBe(2);
  expect(() => spaceOf(experiment(defines, ['4 % A == 0']).file)).toThrow(/fill\.json:1/);
});

test('the recorded space is the one that its experiment file allows', () => {
  expect(spaceOf(join(import.meta.dirname, 'recordings', 'gemm.yaml')).size).toBe(1190);
});

test('a resumed tuning checks against the same first variant, and refuses an edited file', async () => {
  const { home, file } = experiment({ A: [3, 1, 2] });
  await weir(['tune', file, '--device', 'pocl', '--quick', '--search', 'exhaustive', '--cases', '1'], { home });
  const { json } = await weir(['tune', '--resume', 'latest', '--cases', '2', '--json'], { home });
  expect(json.results).toMatchObject([
    { params: { A: 3 }, status: 'ok' },
    { params: { A: 1 }, status: 'wrong' },
  ]);
  appendFileSync(file, '\n');
  expect((await weir(['tune', '--resume', 'latest', '--cases', '3'], { home })).stderr).toContain('have changed');
});
