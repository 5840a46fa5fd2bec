import { expect, test } from 'vitest';
import { compareRuns } from '../../app/analysis/compare/compare.ts';
import { device, makeRun } from '../analysis/runs.ts';

const node = (host, name = 'Card') => ({ ...device(`card-of-${host}@${host}`, name), host });

/** As Slurm leaves it: each size on a node of its own. */
function dealt(id, devices, seconds) {
  const run = makeRun({ id, devices, axes: { n: [1, 2] }, outcome: () => seconds, batch: { folder: '', shards: [] } });
  return { ...run, results: run.results.filter((result) => result.device.id === devices[result.params.n - 1].id) };
}

const speedups = (...runs) =>
  compareRuns({ by: 'run', runs: runs.map(({ id }) => id) }, runs, () => null).rows.map(({ speedup }) => speedup);

test('two Slurm runs are compared whichever nodes of one model they landed on', () => {
  const before = dealt('before', [node('n1'), node('n2')], 2);
  expect(speedups(before, dealt('after', [node('n3'), node('n1')], 1))).toEqual([2, 2]);
});

test('nodes of different models do not pass for one device', () => {
  const before = dealt('before', [node('n1'), node('n2')], 2);
  expect(speedups(before, dealt('after', [node('n1'), node('n3', 'Other card')], 1))).toEqual([2]);
});
