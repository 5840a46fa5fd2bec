#include "series.h"

__kernel void alternate(__global const float2 *restrict a, __global float2 *restrict b) {
  const int i = get_global_id(0);
  const float2 x = a[i];
  b[i] = (float2)(geometric(x.x), savings(x.y));
}
