__kernel void product(__global const float *restrict a, __global const float *restrict b, __global float *restrict c,
                      int side) {
  const int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < side; k++)
    sum += a[y * side + k] * b[k * side + x]; // FLAW: redundant-reads
  c[y * side + x] = sum;
}
