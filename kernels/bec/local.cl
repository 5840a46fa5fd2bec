// The local step of a two-component condensate: all of the equation but the kinetic term.
// Follows complex.cl and a block of constants: the grid, the couplings and the time step.
//
// ITERATIONS  of the midpoint rule
// The functions are MATH_PRECISE, MATH_NATIVE or MATH_POLYNOMIAL.
// The potential is read from a POTENTIAL_IMAGE3D or a POTENTIAL_BUFFER, or is POTENTIAL_COMPUTED.

#if defined(MATH_NATIVE)
#define EXP native_exp
#define SIN native_sin
INLINE cx phasor(lanes angle) { return make(native_cos(angle), native_sin(angle)); }
#elif defined(MATH_POLYNOMIAL)
#define EXP polynomial_exp
#define SIN sin

#if LANES == 1
#define VECTOR(name) name
#else
#define VECTOR(name) PASTE(name, LANES)
#endif

// To the nearest whole number, above -8192. PoCL calls a library for rint, and for max.
INLINE VECTOR(int) nearest_whole(lanes x) { return VECTOR(convert_int)(x + 8192.5f) - 8192; }

// As accurate as exp for x <= 0, with no special cases: a power of two times a short Taylor series.
INLINE lanes polynomial_exp(lanes x) {
  x = x < -87.f ? -87.f : x;
  const VECTOR(int) power = nearest_whole(x * M_LOG2E_F);
  const lanes n = VECTOR(convert_float)(power), r = x - n * 0.693359375f + n * 2.12194440e-4f;
  const lanes series = 1 + r * (1 + r * (1.f / 2 + r * (1.f / 6 + r * (1.f / 24 + r * (1.f / 120 + r * (1.f / 720))))));
  return series * VECTOR(as_float)((power + 127) << 23);
}

// As accurate as sincos up to thousands of turns, without its branch for huge angles.
INLINE cx phasor(lanes angle) {
  const VECTOR(int) count = nearest_whole(angle * M_1_PI_F);
  const lanes half_turns = VECTOR(convert_float)(count), sign = VECTOR(convert_float)(1 - 2 * (count & 1));
  // Pi in two parts, the first with few enough bits that its multiples are exact.
  const lanes x = angle - half_turns * 3.140625f - half_turns * 9.67653589793e-4f, q = x * x;
  const lanes c = 1 + q * (-1.f / 2 + q * (1.f / 24 + q * (-1.f / 720 + q * (1.f / 40320 + q * (-1.f / 3628800 + q * (1.f / 479001600))))));
  const lanes s = x + x * q * (-1.f / 6 + q * (1.f / 120 + q * (-1.f / 5040 + q * (1.f / 362880 + q * (-1.f / 39916800)))));
  return make(sign * c, sign * s);
}
#else
#define EXP exp
#define SIN sin
INLINE cx phasor(lanes angle) {
  cx z;
  z.im = sincos(angle, &z.re);
  return z;
}
#endif

typedef union {
  lanes all;
  real each[LANES];
} lane_array;

#define EACH_LANE(name, value)                                                        \
  lane_array name;                                                                    \
  _Pragma("unroll") for (int lane = 0; lane < LANES; lane++) name.each[lane] = value

// The potential at cell (x, y, z) and, in the other lanes, at its neighbours along x, or along y.
#if defined(POTENTIAL_IMAGE3D)
#define POTENTIAL __read_only image3d_t potential,
#define POTENTIAL_AT(...) potential_at(potential, __VA_ARGS__)

__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

INLINE real texel(__read_only image3d_t potential, int x, int y, int z) {
#if DOUBLE
  // Two texels of one channel, which every device with images has.
  return as_double((uint2)(read_imageui(potential, nearest, (int4)(2 * x, y, z, 0)).x,
                           read_imageui(potential, nearest, (int4)(2 * x + 1, y, z, 0)).x));
#else
  return read_imagef(potential, nearest, (int4)(x, y, z, 0)).x;
#endif
}

INLINE lanes potential_at(POTENTIAL uint x, uint y, uint z, const bool along_y) {
  EACH_LANE(v, texel(potential, x + (along_y ? 0 : lane), y + (along_y ? lane : 0), z));
  return v.all;
}

#elif defined(POTENTIAL_BUFFER)
#define POTENTIAL __global const real *restrict potential,
#define POTENTIAL_AT(...) potential_at(potential, __VA_ARGS__)

INLINE lanes potential_at(POTENTIAL uint x, uint y, uint z, const bool along_y) {
  __global const real *at = potential + (z * NY + y) * NX + x;
  if (!along_y) return *(__global const lanes *)at;
  EACH_LANE(v, at[lane * NX]);
  return v.all;
}

#else
#define POTENTIAL
#define POTENTIAL_AT potential_at

INLINE lanes potential_at(uint x, uint y, uint z, const bool along_y) {
  EACH_LANE(offset, lane);
  const lanes px = ((real)x + (along_y ? 0 : offset.all)) * DX - X_MAX;
  const lanes py = ((real)y + (along_y ? offset.all : 0)) * DY - X_MAX;
  const real pz = z * DZ - Z_MAX;
  real axial = Z_CURVATURE * pz * pz;
#if defined(LATTICE_WAVENUMBER)
  const real wave = SIN(LATTICE_WAVENUMBER * pz);
  axial += DEPTH * wave * wave;
#elif defined(BARRIER_CURVATURE)
  axial += DEPTH * exp(-BARRIER_CURVATURE * pz * pz);
#endif
  return REAL(0.5) * (px * px + py * py) + axial;
}
#endif

// Over one step a component is multiplied by exp(loss + i phase).
INLINE lanes loss1(lanes n1, lanes n2) { return -H / 2 * L111 * n1 * n1 - H / 2 * L12 * n2; }
INLINE lanes loss2(lanes n1, lanes n2) { return -H / 2 * L22 * n2 - H / 2 * L12 * n1; }
INLINE lanes phase1(lanes n1, lanes n2, lanes v) { return -H * (v + G11 * n1 + G12 * n2); }
INLINE lanes phase2(lanes n1, lanes n2, lanes v) { return -H * (v + G22 * n2 + G12 * n1 - DETUNING); }

// The midpoint rule takes only densities from its earlier iterations, so they need no phase:
// the whole step costs one sine and cosine for each component.
INLINE void local_step(cx *a, cx *b, lanes v) {
  const lanes start1 = squared(*a), start2 = squared(*b);
  lanes n1 = start1, n2 = start2, decay1, decay2;
#pragma unroll
  for (int iteration = 1;; iteration++) {
    decay1 = EXP(loss1(n1, n2));
    decay2 = EXP(loss2(n1, n2));
    if (iteration == ITERATIONS) break;
    n1 = start1 * decay1;
    n2 = start2 * decay2;
  }
  *a = mul(*a, scaled(phasor(phase1(n1, n2, v)), decay1));
  *b = mul(*b, scaled(phasor(phase2(n1, n2, v)), decay2));
}

#define CELLS (NX * NY * NZ)

// Ensemble members are stacked along z and share the potential.
#define POTENTIAL_OF(cell) POTENTIAL_AT((cell) % NX, (cell) / NX % NY, (cell) / (NX * NY) % NZ, false)

// Both components, one after the other. NX is a multiple of LANES.
__kernel void local_pass(POTENTIAL __global real2 *psi) {
  const uint cell = get_global_id(0) * LANES;
  if (CELLS * MEMBERS % (GROUP * LANES) != 0 && cell >= CELLS * MEMBERS) return;
  __global real2 *first = psi + cell, *second = first + CELLS * MEMBERS;
  cx a = load_adjacent(first), b = load_adjacent(second);
  local_step(&a, &b, POTENTIAL_OF(cell));
  store_adjacent(first, a);
  store_adjacent(second, b);
}
