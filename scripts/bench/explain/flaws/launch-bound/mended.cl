__kernel void scale(__global const float *restrict a, __global float *restrict b) {
  const int i = get_global_id(0);
  b[i] = 2 * a[i] + 1;
}
