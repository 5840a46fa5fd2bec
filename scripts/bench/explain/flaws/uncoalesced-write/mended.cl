__kernel void multiples(__global const float *restrict values, __global float *restrict out, int count) {
  const int i = get_global_id(0);
  const float value = values[i];
  for (int k = 0; k < MULTIPLES; k++)
    out[k * count + i] = (k + 1) * value;
}
