import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { load } from '../../app/backends/opencl/backend.ts';
import { statusName } from '../../app/backends/opencl/status.ts';
import { DeviceProcess } from '../../app/workbench/devices/device-process.ts';
import { benchOn } from '../support/backends.ts';
import { tempHome } from '../support/cli.ts';
import { cpu } from '../support/devices.ts';

describe('the OpenCL back end', () => {
  const { run } = benchOn(cpu);

  test('names error codes', () => {
    expect(() => run('__kernel void k() {}', [], [3], [2])).toThrow('CL_INVALID_WORK_GROUP_SIZE (-54)');
    expect(() => run('__kernel void other() {}', [], [1])).toThrow('CL_INVALID_KERNEL_NAME (-46)');
    expect([-5, -19, -30, -63].map(statusName)).toEqual([
      'CL_OUT_OF_RESOURCES (-5)',
      'CL_KERNEL_ARG_INFO_NOT_AVAILABLE (-19)',
      'CL_INVALID_VALUE (-30)',
      'CL_INVALID_GLOBAL_WORK_SIZE (-63)',
    ]);
  });
});

test('says why a library is no runtime', () => {
  expect(() => load('/nowhere/libvendor.so')).toThrow(/No such file/);
});

const hasLoader =
  process.platform === 'linux' && spawnSync('/sbin/ldconfig', ['-p']).stdout?.includes('libOpenCL.so.1');

test.skipIf(!hasLoader)("the system's loader gives the same device as the vendor's library", async () => {
  const folder = tempHome();
  writeFileSync(join(folder, 'pocl.icd'), cpu.runtime.library);
  vi.stubEnv('OCL_ICD_VENDORS', folder);
  const child = new DeviceProcess();
  const reply = await child.ask({ type: 'list', runtime: { api: 'opencl', library: null } }, { timeoutSeconds: 60 });
  await child.stop();
  expect(reply.devices.map(({ identity }) => identity)).toContain(cpu.identity);
});
