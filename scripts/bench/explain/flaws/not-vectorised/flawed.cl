__kernel void series(__global const float *restrict a, __global float *restrict b, int terms) {
  const int i = get_global_id(0);
  const float x = a[i];
  float sum = 1;
  for (int k = 0; k < terms; k++) // FLAW: not-vectorised
    sum = sum * x + 1;
  b[i] = sum;
}
