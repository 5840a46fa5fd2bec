// What an evolution needs beside its time step. None of it is timed. Follows local.cl.

// The local step in imaginary time, for one component alone. Energies count from the chemical
// potential, so that the density halfway through is that of a cloud which keeps its atoms.
__kernel void relax(POTENTIAL __global real2 *psi, real mu) {
  const uint cell = get_global_id(0) * LANES;
  const cx z = load_adjacent(psi + cell);
  const lanes v = POTENTIAL_OF(cell) - mu, start = squared(z);
  const lanes halfway = start * exp(-IMAGINARY_H * (v + G11 * start));
  store_adjacent(psi + cell, scaled(z, exp(-IMAGINARY_H * (v + G11 * halfway))));
}

__kernel void rescale(__global real2 *psi, real scale) {
  psi += get_global_id(0) * LANES;
  store_adjacent(psi, scaled(load_adjacent(psi), scale));
}

INLINE real across_lanes(lanes values) {
  const lane_array parts = {values};
  real sum = 0;
#pragma unroll
  for (int lane = 0; lane < LANES; lane++) sum += parts.each[lane];
  return sum;
}

// Each work-item sums every get_global_size-th of the first `cells`; the host adds the rest in float64.
#define EACH_CELL(cells) for (uint cell = get_global_id(0) * LANES; cell < cells; cell += get_global_size(0) * LANES)
#define SUMS 7

// The real part of the inner product of a and b.
__kernel void inner_product(__global const real2 *a, __global const real2 *b, __global real *sums, uint cells) {
  lanes sum = 0;
  EACH_CELL(cells) {
    const cx p = load_adjacent(a + cell), q = load_adjacent(b + cell);
    sum += p.re * q.re + p.im * q.im;
  }
  sums[get_global_id(0) * SUMS] = across_lanes(sum);
}

// In the order of `Moments` in simulation.ts.
__kernel void moments(POTENTIAL __global const real2 *psi, __global real *sums, uint cells) {
  lanes sum[SUMS];
  for (int i = 0; i < SUMS; i++) sum[i] = 0;
  EACH_LANE(offset, lane);
  EACH_CELL(cells) {
    const cx a = load_adjacent(psi + cell), b = load_adjacent(psi + CELLS * MEMBERS + cell);
    const lanes n1 = squared(a), n2 = squared(b);
    sum[0] += n1;
    sum[1] += n2;
    sum[2] += a.re * b.re + a.im * b.im;
    sum[3] += a.im * b.re - a.re * b.im;
    sum[4] += POTENTIAL_OF(cell) * (n1 + n2);
    sum[5] += REAL(0.5) * (G11 * n1 * n1 + G22 * n2 * n2) + G12 * n1 * n2;
    sum[6] += (((real)(cell % NX) + offset.all) * DX - X_MAX) * (n1 + n2);
  }
  for (int i = 0; i < SUMS; i++) sums[get_global_id(0) * SUMS + i] = across_lanes(sum[i]);
}
