// Ways of touching memory whose counts are known. Each kernel is a case of patterns.yaml.
#include "patterns.h"

__kernel void unit(__global const float *a, __global float *b) { b[ID] = a[ID]; }
__kernel void every_second(__global const float *a, __global float *b) { b[ID] = a[2 * ID]; }
__kernel void every_sixteenth(__global const float *a, __global float *b) { b[ID] = a[16 * ID]; }
__kernel void shifted(__global const float *a, __global float *b) { b[ID] = a[ID + 1]; }
__kernel void broadcast(__global const float *a, __global float *b) { b[ID] = a[ID / 32]; }

__kernel void wide(__global const float *a, __global float *b) {
  const float16 v = ((__global const float16 *)a)[ID];
  const float8 halves = v.lo + v.hi;
  b[ID] = dot(halves.lo, halves.hi);
}

__kernel void loaded(__global const float *a, __global float *b) {
  vstore2(vload4(ID, a).xy + vload4(ID, a).zw, ID, b);
}

__kernel void lanes(__global const float *a, __global float *b) {
  __global const float4 *v = (__global const float4 *)a + ID;
  b[ID] = v->x + v->y + (*v).z + v[0].w;
}

__kernel void fields(__global const float *a, __global float *b) {
  __global const point *points = (__global const point *)a;
  b[ID] = points[ID].x + length_of(points + ID);
}

__kernel void helped(__global const float *a, __global float *b) {
  b[ID] = AT(a, ID % 64, ID / 64) + element(a, 4 * ID);
}

__kernel void repeated(__global const float *a, __global float *b) {
  float sum = 0;
  for (int k = 0; k < 8; k++) sum += a[ID] * a[k * get_global_size(0) + ID];
  b[ID] = sum;
}

__kernel void ragged(__global const float *a, __global float *b) {
  float sum = 0;
  for (int k = 0; k < 1 + ID % 7; k++)
    if ((k + ID) % 2) sum += a[k * get_global_size(0) + ID];
  b[ID] = sum;
}

__kernel void chosen(__global const float *a, __global float *b) {
  float value;
  switch (ID % 3) {
    case 0: value = sin(a[ID]); break;
    case 1: value = cos(a[2 * ID]); break;
    default: value = 0;
  }
  b[ID] = value;
}

__kernel void gathered(__global const float *a, __global float *b) { b[ID] = a[scramble(ID) % (16 * get_global_size(0))]; }

#define THROUGH_TILE(name, pitch)                                 \
  __kernel void name(__global const float *a, __global float *b) { \
    __local float tile[32 * pitch];                               \
    const int l = get_local_id(0);                                \
    for (int at = l; at < 1024; at += 256) tile[at / 32 * pitch + at % 32] = a[ID / 256 * 1024 + at]; \
    barrier(CLK_LOCAL_MEM_FENCE);                                 \
    b[ID] = tile[l % 32 * pitch + l / 32];                        \
  }
THROUGH_TILE(column, 32)
THROUGH_TILE(padded, 33)

__kernel void tree(__global const float *a, __global float *b) {
  __local float sums[256];
  const int l = get_local_id(0);
  sums[l] = a[ID];
  for (int step = 1; step < 256; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (2 * step * l < 256) sums[2 * step * l] += sums[2 * step * l + step];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  b[ID] = sums[0];
}
