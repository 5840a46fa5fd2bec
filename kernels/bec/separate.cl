// For the solver that keeps its transforms apart, as one built on an FFT library must. Follows local.cl.

INLINE cx oriented(cx z, uint inverse) {
  if (inverse) return swapped(z);
  return z;
}

// The kinetic step in k-space, for both components. At `offset` lie the factors for x, then y, then z.
__kernel void multiply(__global real2 *psi, uint offset, __global const real2 *restrict factors) {
  const uint cell = get_global_id(0) * LANES;
  factors += offset;
  EACH_LANE(re, factors[cell % NX + lane].x);
  EACH_LANE(im, factors[cell % NX + lane].y);
  const cx across = mul(broadcast(factors[NX + cell / NX % NY]), broadcast(factors[NX + NY + cell / (NX * NY) % NZ]));
  store_adjacent(psi + cell, mul(load_adjacent(psi + cell), mul(make(re.all, im.all), across)));
}
