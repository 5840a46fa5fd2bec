__kernel void series(__global const float16 *restrict a, __global float16 *restrict b, int terms) {
  const int i = get_global_id(0);
  const float16 x = a[i];
  float16 sum = 1;
  for (int k = 0; k < terms; k++)
    sum = sum * x + 1;
  b[i] = sum;
}
