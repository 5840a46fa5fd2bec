import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { smallRun, tempHome, weir } from '../support/cli.ts';

test('run, show, history and rerun keep the contract', async () => {
  const home = tempHome();
  const ran = await weir([...smallRun({ width: [1, 4] }), '--label', 'first', '--save-outputs', 'out put', '--json'], {
    home,
  });
  expect(ran.status).toBe(0);
  expect(ran.stderr).toContain('2 cases');
  const [, result] = ran.json.results;
  expect(result).toMatchObject({
    workload: 'stream',
    device: { id: expect.any(String), name: expect.any(String), api: 'opencl' },
    params: { op: 'triad', layout: 'buffer', width: 4, n: 4096 },
    status: 'ok',
    checked: true,
    message: null,
  });
  const { median, min, interval, rounds, sampleCount } = result.seconds;
  expect([min <= median, interval[0] <= median, median <= interval[1], rounds.length >= 5]).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect(result.metrics.gbPerSecond).toBeCloseTo((3 * 4 * 4096) / median / 1e9, 9);
  expect(readFileSync(join(home, 'out put', 'c.npy'))).toHaveLength(128 + 4 * 4096);

  expect((await weir(['show', ran.json.id, '--json'], { home })).json).toEqual(ran.json);
  const { evidence } = (await weir(['show', 'latest', '--case', '2', '--json'], { home })).json;
  expect(evidence.samples.flat()).toHaveLength(sampleCount);
  expect((await weir(['show', 'latest'], { home })).stdout).toMatch(
    /first: 2 cases, all correct[^]*Bandwidth \(GB\/s\)/,
  );

  const again = await weir(['rerun', 'latest', '--json'], { home });
  expect(again.json.request).toEqual(ran.json.request);
  expect((await weir(['history', '--json'], { home })).json.map(({ id }) => id)).toEqual([again.json.id, ran.json.id]);
});

test('runs are labelled, pinned, deleted, restored and moved to another history', async () => {
  const [home, other] = [tempHome(), tempHome()];
  const { id } = (await weir([...smallRun(), '--json'], { home })).json;
  await weir(['annotate', id, '--label', 'red\u001b[31m alert'], { home });
  expect((await weir(['baseline', 'latest'], { home })).stdout).toBe(`${id}\n`);
  expect((await weir(['history', 'alert'], { home })).stdout).toContain('[baseline] red alert');
  expect((await weir(['delete', id], { home })).stdout).toContain(`weir restore ${id}`);
  expect((await weir(['history', '--json'], { home })).json).toEqual([]);
  expect((await weir(['history', '--deleted', '--device', 'cpu', '--json'], { home })).json).toMatchObject([{ id }]);
  await weir(['restore', id.slice(0, 5)], { home });
  expect((await weir(['export', id, '-o', 'history.sqlite'], { home })).status).toBe(2);

  const file = join(other, 'new folder', 'rüns.weir');
  expect((await weir(['export', id, '-o', file], { home })).status).toBe(0);
  expect((await weir(['import', file], { home: other })).stdout).toBe(`Added 1 run: ${id}\n`);
  const [here, there] = await Promise.all([home, other].map((home) => weir(['show', id, '--json'], { home })));
  expect(there.json).toEqual(here.json);
});

test('devices and workloads print arrays of objects with ids, and need no history', async () => {
  const home = tempHome();
  const [devices, workloads] = await Promise.all(
    ['devices', 'workloads'].map((name) => weir([name, '--json'], { home })),
  );
  expect(devices.json.map(({ id }) => id)).toContainEqual(expect.stringMatching(/^pocl-/));
  expect(workloads.json.map(({ id }) => id)).toContain('stream');
  expect((await weir(['workloads', 'pipeline'], { home })).stdout).not.toContain('Unless you set');
  expect((await weir(['workloads', 'stream'], { home })).stdout).toMatch(/width\n.*\n {2}Values: {2}1, 2, 4, 8, 16/);
  expect(existsSync(join(home, 'history.sqlite'))).toBe(false);
});

test.each([
  [['rnu'], /Did you mean run/],
  [['run', 'stream', '--quik'], /Did you mean --quick/],
  [['run', 'straem'], /Did you mean "stream"/],
  [['run', 'stream', '--set', 'widht=4'], /Did you mean "width"/],
  [['run', 'stream', '--set', 'op=traid'], /Did you mean "triad"/],
  [['run', 'stream', '--set', 'width=3'], /Choose from: 1, 2, 4, 8, 16/],
  [['run', 'stream', '--set', 'n=0'], /n must be a whole number from 1/],
  [['run', 'stream', '--set', 'n='], /at least one value for n/],
  [['run', 'stream', '--set', 'n'], /takes AXIS=V1,V2/],
  [['run', 'stream', '--timeout', '-1'], /Give seconds/],
  [['run', 'stream', '--device', 'abacus'], /Unknown device "abacus".*pocl-/],
  [['run', 'stream', '--save-outputs', join(process.execPath, 'out')], /Cannot write in .*not a folder/],
  [['run', 'stream', '--set', 'n=1,000,2,000'], /Commas separate/],
  [['run', 'stream', '--set', 'n=65,537'], /one value or 2\? Write n=65537 or 'n=65, 537'/],
  [['show', 'latest'], /no runs yet/],
  [['history', '--since', '2026-02-30'], /YYYY-MM-DD/],
  [['import', 'missing.weir'], /Cannot read missing.weir: there is no such file/],
])('%j is bad input', async (args, message) => {
  const { status, stdout, stderr } = await weir([...args, '--json']);
  expect(stderr).toMatch(message);
  expect([status, stdout]).toEqual([2, '']);
});
