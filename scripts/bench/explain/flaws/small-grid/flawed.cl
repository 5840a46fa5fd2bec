__kernel void scale(__global const float4 *restrict a, __global float4 *restrict b, int count) { // FLAW: small-grid
  for (int i = get_global_id(0); i < count; i += get_global_size(0)) b[i] = 2 * a[i] + 1;
}
