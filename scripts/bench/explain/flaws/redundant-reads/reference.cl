// The host would take many seconds over these sums.
__kernel void plain_product(__global const float *a, __global const float *b, __global float *c, int side) {
  const int i = get_global_id(0);
  float sum = 0;
  for (int k = 0; k < side; k++) sum += a[i / side * side + k] * b[k * side + i % side];
  c[i] = sum;
}
