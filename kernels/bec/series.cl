// The precise local step for a fused kernel, whose time goes into arithmetic. Follows local.cl.
// A step takes few atoms from a cell, so short series are as accurate as the library's functions, and one test for
// each cell replaces all of theirs. A cell that fails it goes to the library.

#if defined(MATH_PRECISE) && LANES == 1 && !defined(__FAST_RELAXED_MATH__)
#define real4 PASTE(real, 4)
#define MAX_LOSS REAL(0.03125)
#define MAX_PHASE REAL(65536.0)

// Adding ROUNDER rounds to a whole number, and leaves that in the lowest bits. Pi / 2 is the sum of three parts.
#if DOUBLE
#define ROUNDER 0x1.8p52
#define LOW_BITS(x) ((uint)as_ulong(x))
#define HALF_PI_1 1.5707963267948966
#define HALF_PI_2 6.123233995736766e-17
#define HALF_PI_3 -1.4973849048591698e-33
#else
#define ROUNDER 0x1.8p23f
#define LOW_BITS as_uint
#define HALF_PI_1 1.5707964f
#define HALF_PI_2 -4.371139e-8f
#define HALF_PI_3 -1.7151245e-15f
#endif

// Taylor's series, to within an ulp up to MAX_LOSS.
INLINE real series_exp(real x) {
#if DOUBLE
  const real tail = 1. / 24 + x * (1. / 120 + x * (1. / 720 + x * (1. / 5040)));
#else
  const real tail = 1.f / 24;
#endif
  return 1 + x * (1 + x * (REAL(0.5) + x * (REAL(1.0) / 6 + x * tail)));
}

// Negates x if the top bit is set.
INLINE real signed_by(real x, uint bits) {
#if DOUBLE
  return as_double(as_ulong(x) ^ (ulong)(bits & 0x80000000u) << 32);
#else
  return as_float(as_uint(x) ^ (bits & 0x80000000u));
#endif
}

// Minimax polynomials around the nearest quarter turn, to within two ulps up to MAX_PHASE.
INLINE cx series_phasor(real angle) {
  const real rounded = fma(angle, REAL(0.63661977236758134), ROUNDER), n = ROUNDER - rounded;
  const real x = fma(n, HALF_PI_3, fma(n, HALF_PI_2, fma(n, HALF_PI_1, angle))), q = x * x;
#if DOUBLE
  const real odd = -0.16666666666666627 + q * (8.333333333321286e-3 + q * (-1.9841269828869978e-4 +
                   q * (2.7557313355966364e-6 + q * (-2.505070403247988e-8 + q * 1.5893583519488505e-10))));
  const real even = 4.166666666666659e-2 + q * (-1.3888888888872598e-3 + q * (2.480158728849165e-5 +
                    q * (-2.75573140564546e-7 + q * (2.0875681863668086e-9 + q * -1.1357447871445822e-11))));
#else
  const real odd = -0.16666654f + q * (8.332131e-3f + q * -1.951084e-4f);
  const real even = 4.1666646e-2f + q * (-1.3887306e-3f + q * 2.4431205e-5f);
#endif
  const real s = x + x * q * odd, c = 1 + q * (REAL(-0.5) + q * even);
  const uint quarters = LOW_BITS(rounded);
  return make(signed_by(quarters & 1 ? -s : c, quarters << 30), signed_by(quarters & 1 ? c : s, quarters << 30));
}

// Copies of the library's functions crowd the instruction cache, but with doubles a call costs more in registers.
#if DOUBLE
INLINE
#else
static __attribute__((noinline))
#endif
real4 library_step(real2 first, real2 second, real v) {
  cx a = broadcast(first), b = broadcast(second);
  local_step(&a, &b, v);
  return (real4)(a.re, a.im, b.re, b.im);
}

INLINE void fused_local_step(cx *a, cx *b, real v) {
  const real start1 = squared(*a), start2 = squared(*b);
  real n1 = start1, n2 = start2, decay1, decay2;
#pragma unroll
  for (int iteration = 1;; iteration++) {
    decay1 = series_exp(loss1(n1, n2));
    decay2 = series_exp(loss2(n1, n2));
    if (iteration == ITERATIONS) break;
    n1 = start1 * decay1;
    n2 = start2 * decay2;
  }
  const real angle1 = phase1(n1, n2, v), angle2 = phase2(n1, n2, v);
  // Densities only fall, so the first iteration's losses are the largest.
  if ((loss1(start1, start2) + loss2(start1, start2) > -MAX_LOSS) & (fabs(angle1) + fabs(angle2) < MAX_PHASE)) {
    *a = mul(*a, scaled(series_phasor(angle1), decay1));
    *b = mul(*b, scaled(series_phasor(angle2), decay2));
  } else {
    const real4 both = library_step((real2)(a->re, a->im), (real2)(b->re, b->im), v);
    *a = make(both.x, both.y);
    *b = make(both.z, both.w);
  }
}
#else
#define fused_local_step local_step
#endif
