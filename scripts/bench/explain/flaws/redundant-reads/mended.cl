#define TILE 32
#define EACH 4

// A work-item makes EACH values of one column.
__kernel void product(__global const float *restrict a, __global const float *restrict b, __global float *restrict c,
                      int side) {
  __local float rows[TILE][TILE], columns[TILE][TILE];
  const int x = get_global_id(0), y = get_global_id(1) * EACH;
  const int across = get_local_id(0), down = get_local_id(1) * EACH;
  float sums[EACH] = {0};
  for (int start = 0; start < side; start += TILE) {
    for (int r = 0; r < EACH; r++) {
      rows[down + r][across] = a[(y + r) * side + start + across];
      columns[down + r][across] = b[(start + down + r) * side + x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int k = 0; k < TILE; k++) {
      const float factor = columns[k][across];
#pragma unroll
      for (int r = 0; r < EACH; r++) sums[r] += rows[down + r][k] * factor;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int r = 0; r < EACH; r++) c[(y + r) * side + x] = sums[r];
}
