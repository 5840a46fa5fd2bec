// Blurs each row of an image. A group first copies its stretch of the row, and a halo, to local memory.
__constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__kernel void blur_rows(__read_only image2d_t src, __global float4 *dst, __constant float *weights,
                        __local float4 *tile, int radius) {
  const int x = get_local_id(0), y = get_global_id(1), left = get_group_id(0) * TILE - radius;
  for (int at = x; at < TILE + 2 * radius; at += TILE) tile[at] = read_imagef(src, edge, (int2)(left + at, y));
  barrier(CLK_LOCAL_MEM_FENCE);

  float4 sum = 0;
  for (int k = 0; k <= 2 * radius; k++) sum += weights[k] * tile[x + k];
  dst[y * get_global_size(0) + get_global_id(0)] = sum;
}
