__kernel void smooth(__global const float *restrict a, __global float *restrict b, int columns) {
  const int i = get_global_id(0);
  float column[LENGTH];
#pragma unroll
  for (int k = 0; k < LENGTH; k++) column[k] = a[k * columns + i];
  for (int pass = 0; pass < 4; pass++) {
#pragma unroll
    for (int k = LENGTH - 1; k > 0; k--) column[k] = 0.5f * (column[k] + column[k - 1]);
  }
#pragma unroll
  for (int k = 0; k < LENGTH; k++) b[k * columns + i] = column[k];
}
