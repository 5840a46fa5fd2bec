// Each row of work-groups adds up one band of an RGBA image of 32-bit channels.
//
// READS  texels for each work-item, all in one column

__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

__kernel void read_texels(__read_only image2d_t data, __global uint *restrict sums) {
  const int x = get_global_id(0), rows = get_local_size(1);
  const int y = get_group_id(1) * rows * READS + get_local_id(1);
  uint4 sum = read_imageui(data, nearest, (int2)(x, y));
#pragma unroll 8
  for (int k = 1; k < READS; k++) sum += read_imageui(data, nearest, (int2)(x, y + k * rows));
  sums[get_global_id(1) * get_global_size(0) + x] = SUM(uint, sum);
}
