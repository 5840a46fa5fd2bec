import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { BuildError } from '../../app/backends/backend.ts';
import { ProgramCache } from '../../app/engine/program-cache.ts';
import { PARAMETER_INFO_OPTION } from '../../app/plan/resources.ts';
import { describeBackends } from '../support/backends.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

describeBackends('a session', (bench) => {
  const { bufferOf, read, run } = bench;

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

  test('sets the bytes at the start of a buffer', () => {
    const memory = bufferOf(new Uint8Array(8));
    bench.session.fill(memory, 5, 7);
    expect(read(memory, Uint8Array)).toEqual([7, 7, 7, 7, 7, 0, 0, 0]);
  });

  test('reads a 2-D image through a sampler argument', () => {
    const image = bench.session.createImage({ extent: [2, 2], channels: 1, channelType: 'float' });
    image.write(0, Float32Array.of(0, 10));
    image.write(8, Float32Array.of(20, 30));
    const memory = bench.session.createBuffer(8);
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
      bench.session.createImage({ extent: [2, 2, 2], channels: 1, channelType: 'uint' }),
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
    bench.session.copy(image, copy);
    expect(read(copy, Uint32Array)).toEqual([0, 1, 10, 11, 100, 101, 110, 111]);
  });

  test('100,000 timed launches leave memory flat', () => {
    const memory = bufferOf(Int32Array.of(0));
    const launch = bench.session
      .build('__kernel void k(__global int *x) { ++*x; }', [])
      .bind('k', [{ memory }], [1], null);
    const residentAfter = (batches) => {
      for (let batch = 0; batch < batches; batch++) {
        const events = Array.from({ length: 100 }, () => launch.enqueueTimed());
        bench.session.finish();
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

  test('converts 8-bit texels, and fills in missing channels and the border', () => {
    const [bytes, floats] = [
      { channels: 4, channelType: 'uchar', isNormalized: true },
      { channels: 1, channelType: 'float' },
    ].map((format) => bench.session.createImage({ extent: [2, 1], ...format }));
    run(
      `__kernel void k(__write_only image2d_t bytes, __write_only image2d_t floats) {
         const int2 at = (int2)(get_global_id(0), 0);
         write_imagef(bytes, at, (float4)(0, 0.2f, 1, 7));
         write_imagef(floats, at, (float4)(1.5f + at.x));
       }`,
      [{ memory: bytes }, { memory: floats }],
      [2],
    );
    expect(read(bytes, Uint8Array)).toEqual([0, 51, 255, 255, 0, 51, 255, 255]);
    const memory = bench.session.createBuffer(64);
    run(
      `__constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
       __constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
       __constant sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
       __kernel void k(__read_only image2d_t bytes, __read_only image2d_t floats, __global float4 *out) {
         out[0] = round(10 * read_imagef(bytes, (int2)(1, 0)));
         out[1] = read_imagef(floats, repeat, (float2)(1.75f, 0.5f));
         out[2] = read_imagef(bytes, border, (int2)(-1, 0));
         out[3] = (float4)(convert_float2(get_image_dim(floats)), read_imagef(floats, edge, (int2)(9, -9)).xy);
       }`,
      [{ memory: bytes }, { memory: floats }, { memory }],
      [1],
    );
    expect(read(memory)).toEqual([0, 2, 10, 10, 2.5, 0, 0, 1, 0, 0, 0, 0, 2, 1, 2.5, 0]);
  });

  test('a __constant parameter sees each change to its buffer', () => {
    const [first, second, out] = [1, 10, 0].map((value) => bufferOf(Int32Array.of(value)));
    const program = bench.session.build(
      `__constant int hundreds[] = {0, 100};
       __kernel void sum(__constant int *a, __constant int *b, __global int *out) { *out += *a + *b + hundreds[*a > 0]; }
       __kernel void next(__global int *a) { ++*a; }`,
      [],
    );
    const sum = program.bind(
      'sum',
      [first, second, out].map((memory) => ({ memory })),
      [1],
      null,
    );
    const changes = [
      () => undefined,
      () => second.write(0, Int32Array.of(20)),
      () => program.bind('next', [{ memory: first }], [1], null).enqueue(),
      () => bench.session.copy(first, second),
    ];
    for (const change of changes) {
      change();
      sum.enqueue();
    }
    expect(read(out, Int32Array)).toEqual([111 + 121 + 122 + 104]);
  });

  test("tells a kernel's parameters, with typedefs resolved, and its limits", () => {
    const source = `typedef float4 texel; typedef struct { int a; char b; } pair;
      __kernel __attribute__((reqd_work_group_size(2 * N, 1, 1)))
      void k(__global const texel *in, __constant uint *table, __local float *tile, pair p, unsigned long n,
             __write_only image2d_t image, sampler_t s) {
        __local int own[64];
        own[get_local_id(0)] = p.a;
        barrier(CLK_LOCAL_MEM_FENCE);
        write_imagei(image, (int2)(0), own[n]);
      }`;
    const { program } = new ProgramCache(bench.session).get(source, ['-DN=4', PARAMETER_INFO_OPTION]);
    expect(program.signature('k').map(({ name, kind, isReadOnly, bytes }) => [name, kind, isReadOnly, bytes])).toEqual([
      ['in', 'global', true, 16],
      ['table', 'constant', true, 4],
      ['tile', 'local', false, 4],
      ['p', 'value', false, 8],
      ['n', 'value', false, 8],
      ['image', 'image', false, null],
      ['s', 'sampler', false, null],
    ]);
    expect(program.signature('k')[0].type).toEqual({ element: 'float', width: 4 });
    expect(program.requiredGroup('k')).toEqual([8, 1, 1]);
    expect(program.localBytes('k')).toBe(256);
  });

  test('names the place of a mistake, and refuses a group that does not divide the launch', () => {
    const build = () => bench.session.build('__kernel void k() {\n  int a = oops;\n}', []);
    expect(build).toThrow(BuildError);
    expect(build).toThrow(expect.objectContaining({ log: expect.stringMatching(/:2:11:.*oops/) }));
    expect(() => run('__kernel void k() {}', [], [3], [2])).toThrow(/work.group/i);
  });
});
