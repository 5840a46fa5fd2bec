#include "series.h"

__kernel void alternate(__global const float *restrict a, __global float *restrict b) {
  const int i = get_global_id(0);
  const float x = a[i];
  float y;
  if (i % 2 == 0) // FLAW: divergence
    y = geometric(x);
  else
    y = savings(x);
  b[i] = y;
}
