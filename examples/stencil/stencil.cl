// One step of diffusion on a periodic grid, with seven points.
#include "grid.h"

__kernel void diffuse(__global const real *src, __global real *dst, Grid grid) {
  const int4 p = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  const int4 x = (int4)(1, 0, 0, 0), y = (int4)(0, 1, 0, 0), z = (int4)(0, 0, 1, 0);
  const real centre = src[place(p, grid)];
  const real around = src[place(p - x, grid)] + src[place(p + x, grid)] + src[place(p - y, grid)] +
                      src[place(p + y, grid)] + src[place(p - z, grid)] + src[place(p + z, grid)];
  dst[place(p, grid)] = centre + grid.rate * (around - 6 * centre);
}
