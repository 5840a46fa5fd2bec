"""Kernels with every kind of argument. The first argument names the group to launch."""
import sys

import numpy as np
import pyopencl as cl
from pyopencl import cltypes

context = cl.Context([d for p in cl.get_platforms() if "Portable" in p.name for d in p.get_devices()][:1])
queue = cl.CommandQueue(context)
random = np.random.default_rng(1)
COPY = cl.mem_flags.COPY_HOST_PTR
N = 256


def buffer(values):
    return cl.Buffer(context, COPY, hostbuf=values)


def floats(count=N):
    return buffer(random.random(count, np.float32))


def values():
    program = cl.Program(context, """
      typedef float real;
      typedef enum { ADD, MULTIPLY } Mode;
      typedef struct { char tag; float3 at; struct { short low, high; } range[2]; double mass; ulong key; } Body;
      typedef struct __attribute__((packed)) { char tag; float gain; } Packed;
      typedef union { float f; uint u; } Either;
      kernel void scalars(global real *y, real a, float3 v, long big, ulong huge, uchar2 c, double d, Mode mode,
                          float none, float zero, float most) {
        y[get_global_id(0)] = a + v.z + big % 7 + huge % 11 + c.y + d + mode + isnan(none) + signbit(zero) + isinf(most);
      }
      kernel void structs(global Body *bodies, Body first) {
        bodies[get_global_id(0)].mass += first.at.y + first.range[1].high + first.key % 5;
      }
      kernel void irregular(global Packed *all, Packed one, global Either *either, global void *any) {
        int i = get_global_id(0);
        all[i].gain = one.gain * i + one.tag;
        either[i].u += i;
        ((global float *)any)[i] += 1;
      }
      kernel void odd_sizes(global float3 *points, global float4 *ragged, global half *small, constant int *table) {
        int i = get_global_id(0);
        points[i] *= ragged[i / 2].x + table[i % 4];
        vstore_half(i * 0.5f, i, small);
      }
      kernel void sums(global const float *x, global float *sums, local float *tile, uint group) {
        tile[get_local_id(0)] = x[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        float sum = group;
        for (int at = 0; at < get_local_size(0); at++) sum += tile[at];
        sums[get_group_id(0)] = sum;
      }""").build()
    f32 = np.float32
    program.scalars(queue, (N,), None, floats(), f32(0.1), cltypes.make_float3(1, 2, 3.5), np.int64(-2**62 - 1),
                    np.uint64(2**64 - 1), cltypes.make_uchar2(3, 200), np.float64(1e-300), np.int32(1), f32("nan"),
                    f32(-0.0), f32("inf"))
    body = np.dtype({"names": ["tag", "at", "range", "mass", "key"], "offsets": [0, 16, 32, 40, 48], "itemsize": 64,
                     "formats": ["i1", ("f4", 4), ("i2", 4), "f8", "u8"]})
    bodies = np.zeros(N, body)
    bodies["at"], bodies["range"], bodies["mass"], bodies["key"] = 1.5, [1, 2, 3, 4], random.random(N), 2**63 + 3
    program.structs(queue, (N,), None, buffer(bodies), bodies[:1].tobytes())
    packed = np.ones(N, [("tag", "i1"), ("gain", "f4")])
    program.irregular(queue, (N,), None, buffer(packed), packed[:1].tobytes(), floats(), floats())
    program.odd_sizes(queue, (N,), None, floats(4 * N), floats(2 * N + 3), buffer(np.zeros(N, np.float16)),
                      buffer(np.arange(4, dtype=np.int32)))
    program.sums(queue, (N,), (32,), floats(), floats(N // 32), cl.LocalMemory(128), np.uint32(2))


def images():
    order, kind = cl.channel_order, cl.channel_type
    cases = {
        "rgba8": (order.RGBA, kind.UNORM_INT8, 4, np.uint8, "f", "2d"),
        "bgra8": (order.BGRA, kind.UNORM_INT8, 4, np.uint8, "f", "2d"),
        "alpha": (order.A, kind.FLOAT, 1, np.float32, "f", "2d"),
        "signed16": (order.R, kind.SNORM_INT16, 1, np.int16, "f", "1d"),
        "halves": (order.RGBA, kind.HALF_FLOAT, 4, np.float16, "f", "2d_array"),
        "whole": (order.RGBA, kind.UNSIGNED_INT32, 4, np.uint32, "ui", "3d"),
        "rows": (order.R, kind.SIGNED_INT8, 1, np.int8, "i", "1d_array"),
    }
    extents = {"1d": (16,), "2d": (16, 6), "1d_array": (16, 6), "2d_array": (16, 6, 3), "3d": (16, 6, 3)}
    source = "#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n"
    for name, (_, _, channels, _, suffix, rank) in cases.items():
        lanes = ["x", "xy", "xyzw"][len(extents[rank]) - 1]
        source += f"""
          kernel void {name}(read_only image{rank}_t from, write_only image{rank}_t to, sampler_t sampler) {{
            int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0), next = at + (int4)(1, 0, 0, 0);
            write_image{suffix}(to, at.{lanes}, read_image{suffix}(from, sampler, next.{lanes}).{"yzxw" if channels > 1 else "xyzw"} / 2);
          }}"""
    program = cl.Program(context, source).build()
    sampler = cl.Sampler(context, False, cl.addressing_mode.CLAMP, cl.filter_mode.NEAREST)
    for name, (channel_order, channel_type, channels, dtype, _, rank) in cases.items():
        def image(flags):
            texels = (random.random(np.prod(extents[rank]) * channels) * 100).astype(dtype)
            return cl.Image(context, COPY | flags, cl.ImageFormat(channel_order, channel_type), extents[rank],
                            hostbuf=texels, is_array=rank.endswith("array"))
        getattr(program, name)(queue, extents[rank], None, image(0), image(cl.mem_flags.HOST_NO_ACCESS), sampler)


def atomics():
    program = cl.Program(context, """
      void push(global float *list, global int *count, float value) { list[atomic_inc(count)] = value; }
      kernel void append(global const float *x, global float *kept, global int *count, global float *squares) {
        int i = get_global_id(0);
        if (x[i] > 0.5f) push(kept, count, x[i]);
        squares[i] = x[i] * x[i];
      }
      kernel void histogram(global const float *x, global int *bins) { atomic_inc(&bins[(int)(16 * x[get_global_id(0)])]); }
      kernel void allocate(global const float *x, global int *starts, global int *total) {
        int size = 1 + 9 * x[get_global_id(0)];
        starts[get_global_id(0)] = atomic_add(total, size);
      }
      kernel void add_floats(global const float *x, volatile global float *sum) {
        union { uint u; float f; } old, next;
        do { old.f = *sum; next.f = old.f + x[get_global_id(0)]; }
        while (atomic_cmpxchg((volatile global uint *)sum, old.u, next.u) != old.u);
      }""").build()
    count = 64 * N
    x, zeros = floats(count), lambda length: buffer(np.zeros(length, np.int32))
    program.append(queue, (count,), (64,), x, zeros(count), zeros(1), zeros(count))
    program.histogram(queue, (count,), None, x, zeros(16))
    program.allocate(queue, (count,), None, x, zeros(count), zeros(1))
    program.add_floats(queue, (count,), None, x, zeros(1))


def tickets():
    program = cl.Program(context, """
      kernel void work(global int *next, global const float *in, global float *out) {
        int t = atomic_inc(next);
        out[t] = 2 * in[t];
      }
      kernel void pairs(global int *count, global const float *in, global float2 *out) {
        int i = get_global_id(0);
        out[atomic_inc(count)] = (float2)(i, in[i]);
      }""").build()
    program.work(queue, (N,), None, buffer(np.zeros(1, np.int32)), floats(), floats())
    program.pairs(queue, (N,), None, buffer(np.zeros(1, np.int32)), floats(), floats(2 * N))


def weak():
    program = cl.Program(context, """
      #define I get_global_id(0)
      #define HERE __LINE__
      #define MARK(x) (x + HERE)
      kernel void triad(global float *a, global const float *b, global const float *c) { a[I] = b[I] + 3 * c[I]; }
      kernel void euler(global float *x, global const float *v) { x[I] += 1e-5f * v[I]; }
      kernel void marks(global const float *x, global float *y) { y[I] = I < 240 ? 2 * x[I] : FLT_MAX; }
      kernel void clear(global float *x) { x[I] = 0; }
      kernel void lines(global float *x) {
        x[I] += __LINE__ * A;
        x[I] = MARK(x[I]);
      }""").build("-DA=7/2")
    program.triad(queue, (N,), None, floats(), *(buffer(np.full(N, value, np.float32)) for value in (1, 2)))
    program.euler(queue, (N,), None, floats(), floats())
    program.marks(queue, (N,), None, floats(), buffer(np.zeros(N, np.float32)))
    program.clear(queue, (N,), None, floats())
    program.lines(queue, (N,), None, floats())


def rounding():
    program = cl.Program(context, """
      kernel void levels(global const float *x, global uchar *y) {
        float level = 255 * x[get_global_id(0)];
        y[get_global_id(0)] = convert_uchar_sat(level);
      }
      kernel void several(global const float *x, global int *level, global int *mask, global int *index, global int2 *both) {
        int i = (int)get_global_id(0);
        level[i] = (int)(1000 * x[i]);
        mask[i] = (int)(x[i] + 0.5f);
        index[i] = i;
        both[i] = convert_int2((float2)(1000, 2) * x[i]);
      }""").build()
    program.several(queue, (N,), None, floats(), *(buffer(np.full(n * N, -1, np.int32)) for n in (1, 1, 1, 2)))
    program.levels(queue, (N,), None, floats(), buffer(np.zeros(N, np.uint8)))


def arrays():
    import pyopencl.array
    from pyopencl.elementwise import ElementwiseKernel
    from pyopencl.reduction import ReductionKernel

    x, y = (cl.array.to_device(queue, random.random(100_000, np.float32)) for _ in range(2))
    z = cl.array.empty_like(x)
    ElementwiseKernel(context, "float a, float *x, float *y, float *z", "z[i] = a * x[i] + y[i]", "combine")(2, x, y, z)
    dot = ReductionKernel(context, np.float32, neutral="0", reduce_expr="a + b", map_expr="x[i] * y[i]",
                          arguments="__global const float *x, __global const float *y")
    print(dot(z, y).get())


globals()[sys.argv[1]]()
queue.finish()
