__kernel void smooth(__global const float *restrict a, __global float *restrict b, int columns, int length) {
  const int i = get_global_id(0);
  float column[LENGTH]; // FLAW: spill
  for (int k = 0; k < length; k++) column[k] = a[k * columns + i];
  for (int pass = 0; pass < 4; pass++) {
    for (int k = length - 1; k > 0; k--) column[k] = 0.5f * (column[k] + column[k - 1]);
  }
  for (int k = 0; k < length; k++) b[k * columns + i] = column[k];
}
