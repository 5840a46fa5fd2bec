import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DeviceProcess } from '../../app/workbench/devices/device-process.ts';
import { withMachineFaults } from '../../app/workbench/devices/machine-faults.ts';
import { Measurement } from '../../app/workbench/schedule/measurement.ts';
import { Experiment } from '../../app/experiment/experiment.ts';
import { Files } from '../../app/experiment/file/files.ts';
import { tempHome, weir } from '../support/cli.ts';
import { cpu } from '../support/devices.ts';

function ask(statement, change = {}) {
  const file = join(tempHome(), 'k.yaml');
  writeFileSync(file, 'source: k.cl\nglobal: [4]\nargs: { y: { shape: [4] } }');
  writeFileSync(
    join(file, '..', 'k.cl'),
    `kernel void k(volatile global int *y) { y[get_global_id(0)] = 1; ${statement} }`,
  );
  const measurement = new Measurement({ workload: new Experiment(Files.open(file)), params: {}, target: cpu }, 0);
  const request = measurement.nextRound({ flushCache: false, roundSeconds: 0.01, saveOutputsTo: null, clock: null });
  const child = withMachineFaults(new DeviceProcess(cpu.runtime.env));
  onTestFinished(() => child.stop());
  return child.ask({ type: 'round', ...request, ...change }, { timeoutSeconds: 60 });
}

test.each([
  ['y[1L << 42] = 1;', 'crashed'],
  ['nonsense;', 'build-failed'],
  ['_Static_assert(0, "register file too large");', 'build-failed'],
])("a kernel's own fault, %s, stays its result", async (statement, status) => {
  expect(await ask(statement)).toMatchObject({ type: 'failure', status });
});

test('a device or a driver that is gone is no fault of the case', async () => {
  await expect(ask('', { identity: 'gone' })).rejects.toThrow(/no longer answers/);
  await expect(ask('', { runtime: { ...cpu.runtime, library: '/gone.so' } })).rejects.toThrow(/no longer answers/);
});

test('a full disk stops a run on this machine too, and blames no case', async () => {
  const file = join(tempHome(), 'k.cl');
  // A limit on files would stop the history first, so the compiler is made to say the system's words.
  writeFileSync(file, 'kernel void k(global int *y) { y[0] = 1; _Static_assert(0, "No space " "left on device"); }');
  const { json, stderr } = await weir(['run', file, '--quick', '--device', 'pocl', '--json']);
  expect([json.state, json.results[0].status]).toEqual(['interrupted', 'cancelled']);
  expect(stderr).toMatch(/A disk is full[^]*weir resume/);
});

test('the time in which a job was suspended is no timeout', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const reply = ask('');
  const later = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 3_600_000);
  vi.advanceTimersByTime(60_000);
  later.mockRestore();
  vi.useRealTimers();
  expect(await reply).toMatchObject({ type: 'round' });
});
