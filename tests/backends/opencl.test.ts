import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { BuildError } from '../../app/backends/backend.ts';
import { openclBackend } from '../../app/backends/opencl/backend.ts';
import { statusName } from '../../app/backends/opencl/status.ts';
import { DeviceProcess } from '../../app/workbench/device-process.ts';
import { tempHome } from '../support/cli.ts';
import { cpu, openSession } from '../support/devices.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

describe('the OpenCL back end', () => {
  const session = openSession();
  afterAll(() => session.release());

  const bufferOf = (data) => {
    const memory = session.createBuffer(data.byteLength);
    memory.write(0, data);
    return memory;
  };
  const read = (memory, Type = Float32Array) => {
    const data = new Type(memory.bytes / Type.BYTES_PER_ELEMENT);
    memory.read(0, data);
    return [...data];
  };
  const run = (source, args, global, local = null) => {
    const program = session.build(source, []);
    const launch = program.bind('k', args, global, local);
    launch.enqueue();
    session.finish();
    launch.release();
    program.release();
  };

  test('passes buffers, values and local memory', () => {
    const memory = bufferOf(Float32Array.of(1, 2, 3, 4));
    run(
      `__kernel void k(__global float *x, float s, __local float *tile) {
         tile[get_local_id(0)] = x[get_global_id(0)];
         barrier(CLK_LOCAL_MEM_FENCE);
         x[get_global_id(0)] = s * tile[3 - get_local_id(0)];
       }`,
      [{ memory }, { value: Float32Array.of(10) }, { localBytes: 16 }],
      [4],
      [4],
    );
    expect(read(memory)).toEqual([40, 30, 20, 10]);
  });

  test('reads a 2-D image through a sampler argument', () => {
    const image = session.createImage({ extent: [2, 2], channels: 1, channelType: 'float' });
    image.write(0, Float32Array.of(0, 10));
    image.write(8, Float32Array.of(20, 30));
    const memory = session.createBuffer(8);
    const sampler = { normalized: false, addressing: 'clamp-to-edge', filter: 'linear' };
    run(
      `__kernel void k(__read_only image2d_t image, sampler_t s, __global float *out) {
         out[0] = read_imagef(image, s, (float2)(1, 1)).x;
         out[1] = read_imagef(image, s, (float2)(9, 9)).x;
       }`,
      [{ memory: image }, { sampler }, { memory }],
      [1],
    );
    expect(read(memory)).toEqual([15, 30]);
  });

  test('writes and copies a 3-D image', () => {
    const [image, copy] = [0, 1].map(() =>
      session.createImage({ extent: [2, 2, 2], channels: 1, channelType: 'uint' }),
    );
    run(
      `#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
       __kernel void k(__write_only image3d_t image) {
         int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
         write_imageui(image, at, (uint4)(at.x + 10 * at.y + 100 * at.z));
       }`,
      [{ memory: image }],
      [2, 2, 2],
    );
    session.copy(image, copy);
    expect(read(copy, Uint32Array)).toEqual([0, 1, 10, 11, 100, 101, 110, 111]);
  });

  test('gives the log of a failed build, and names error codes', () => {
    let failure;
    try {
      session.build('__kernel void k() { oops; }', []);
    } catch (error) {
      failure = error;
    }
    expect(failure).toBeInstanceOf(BuildError);
    expect(failure.log).toContain('oops');
    expect(() => run('__kernel void k() {}', [], [3], [2])).toThrow('CL_INVALID_WORK_GROUP_SIZE (-54)');
    expect(() => run('__kernel void other() {}', [], [1])).toThrow('CL_INVALID_KERNEL_NAME (-46)');
    expect([-5, -19, -30, -63].map(statusName)).toEqual([
      'CL_OUT_OF_RESOURCES (-5)',
      'CL_KERNEL_ARG_INFO_NOT_AVAILABLE (-19)',
      'CL_INVALID_VALUE (-30)',
      'CL_INVALID_GLOBAL_WORK_SIZE (-63)',
    ]);
  });

  test('100,000 timed launches leave memory flat', () => {
    const memory = bufferOf(Int32Array.of(0));
    const launch = session.build('__kernel void k(__global int *x) { ++*x; }', []).bind('k', [{ memory }], [1], null);
    const residentAfter = (batches) => {
      for (let batch = 0; batch < batches; batch++) {
        const events = Array.from({ length: 100 }, () => launch.enqueueTimed());
        session.finish();
        expect(events.map((event) => event.read()).every(({ start, end }) => end >= start && start > 0n)).toBe(true);
        for (const event of events) event.release();
        if (batch % 20 === 0) collectGarbage();
      }
      return process.memoryUsage.rss();
    };
    const settled = residentAfter(200);
    // PoCL's events take over 200 bytes each, so a leak would show as 20 MB or more.
    expect(residentAfter(1000) - settled).toBeLessThan(8e6);
    expect(read(memory, Int32Array)).toEqual([120_000]);
  });
});

test('says why a library is no runtime', () => {
  expect(() => openclBackend('/nowhere/libvendor.so')).toThrow(/No such file/);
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
