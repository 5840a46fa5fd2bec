#define SIDE 32
#define PITCH SIDE

float mirrored(__local const float *tile, int row, int column) {
  return tile[column * PITCH + row]; // FLAW: bank-conflict
}

__kernel void symmetrise(__global const float *restrict a, __global float *restrict b) {
  __local float tile[SIDE * PITCH];
  const int x = get_local_id(0), top = get_local_id(1), first = get_group_id(0) * SIDE * SIDE;
  for (int k = 0; k < SIDE; k += 8)
    tile[(top + k) * PITCH + x] = a[first + (top + k) * SIDE + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = 0; k < SIDE; k += 8)
    b[first + (top + k) * SIDE + x] = tile[(top + k) * PITCH + x] + mirrored(tile, top + k, x);
}
