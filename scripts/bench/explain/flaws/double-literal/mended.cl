__kernel void cool(__global const float *restrict a, __global float *restrict b) {
  const int i = get_global_id(0);
  float temperature = a[i];
#pragma unroll
  for (int step = 0; step < STEPS; step++)
    temperature = temperature * 0.99f + 0.2f;
  b[i] = temperature;
}
