__kernel void scale(__global const float *restrict a, __global float *restrict b, int first) { // FLAW: launch-bound
  const int i = first + get_global_id(0);
  b[i] = 2 * a[i] + 1;
}
