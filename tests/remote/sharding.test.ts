import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { areInterleaved } from '../../app/analysis/compare/machines.ts';
import { whyMissing } from '../../app/workbench/slurm/gather.ts';
import { planBatch } from '../../app/workbench/slurm/plan.ts';
import { shardsOf } from '../../app/workbench/slurm/sharding.ts';

test('every case is in exactly one shard, and a group is split only where shards outnumber groups', async () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1, maxLength: 12 });
  const holds = fc.property(sizes, fc.integer({ min: 1, max: 40 }), (lengths, wanted) => {
    const groups = lengths.map((length, group) => Array.from({ length }, (_, at) => ({ group, at })));
    const shards = shardsOf(groups, wanted);
    expect(shards.flat()).toEqual(groups.flat());
    expect(shards.filter((shard) => shard.length > 0)).toHaveLength(Math.min(wanted, groups.flat().length));
    const pieces = shards.flatMap((shard) => [...new Set(shard.map(({ group }) => group))]);
    expect(pieces).toHaveLength(Math.max(groups.length, shards.length));
  });
  await fc.assert(holds, { seed: 10 });
});

test('equal groups are shared out evenly', () => {
  const groups = Array.from({ length: 10 }, () => [1, 2]);
  expect(
    shardsOf(groups, 4)
      .map(({ length }) => length)
      .sort(),
  ).toEqual([4, 4, 6, 6]);
});

test('only results of one machine and one shard count as timed together', () => {
  const result = (index, host) => ({ index, device: { host } });
  const batch = { shards: [2, 0, 1].map((resultCount) => ({ resultCount })) };
  expect(areInterleaved({}, result(0), result(2))).toBe(true);
  const resumed = (index, sittings) => ({ ...result(index), sittings });
  expect(areInterleaved({}, result(0), resumed(1, [1]))).toBe(false);
  expect(areInterleaved({}, resumed(0, [0, 1]), resumed(1, [1]))).toBe(false);
  expect(areInterleaved({}, resumed(0, [1]), resumed(1, [1]))).toBe(true);
  expect(areInterleaved({}, result(0), result(1, 'lab'))).toBe(false);
  expect(areInterleaved({ batch }, result(0, 'n1'), result(1, 'n1'))).toBe(true);
  expect(areInterleaved({ batch }, result(1, 'n1'), result(2, 'n1'))).toBe(false);
});

test('a job that asks for a GPU measures only GPUs, at their sizes', () => {
  const plan = (settings) =>
    planBatch({ sweeps: [{ workload: 'fft', axes: {} }], devices: [], quick: true }, settings).request;
  expect(plan({ gres: 'gpu:a100:1' })).toMatchObject({
    devices: ['gpu'],
    sweeps: [{ axes: { size: ['256x256x256'] } }],
  });
  expect(plan({ sbatch: ['--gpus=1'] }).devices).toEqual(['gpu']);
  expect(plan({}).devices).toEqual([]);
  expect(() => plan({ sbatch: ['other.sh'] })).toThrow(/cannot go to sbatch/);
});

test('a task that Slurm has forgotten is explained by its log', () => {
  const why = (log) => whyMissing(undefined, log, '/shared/run', 3);
  expect(why('slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 10:00 DUE TO TIME LIMIT ***\n')).toMatch(
    /reached its time limit/,
  );
  expect(why('task.sh: exec: node: not found\n')).toMatch(/shard-3.log ends: task.sh: exec/);
  expect(why(null)).toMatch(/cannot see \/shared\/run/);
});
