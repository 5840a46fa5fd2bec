// The special functions of a step.
//
// NATIVE      1 uses the native_ forms
// POLYNOMIAL  1 computes the logarithm and the angle without a library, for runtimes whose own are slow in vectors

#if NATIVE
#define reciprocal native_recip
#define square_root native_sqrt
#define inverse_root native_rsqrt
#define exponential native_exp
#else
#define reciprocal(x) (1.0f / (x))
#define square_root sqrt
#define inverse_root rsqrt
#define exponential exp
#endif

INLINE floats at_least(floats x, float least) { return select(x, FLOATS(least), x < least); }

#if POLYNOMIAL
// x = m 2^e with m near 1, and ln m = 2 atanh((m - 1) / (m + 1)).
INLINE floats logarithm(floats x) {
  ints e = (WIDE(as_int)(x) - as_int(M_SQRT1_2_F)) >> 23;
  floats m = WIDE(as_float)(WIDE(as_int)(x) - e * (1 << 23));
  floats s = (m - 1.0f) * reciprocal(m + 1.0f), q = s * s;
  return WIDE(convert_float)(e) * M_LN2_F + s * (2.0f + q * (2.0f / 3 + q * (2.0f / 5 + q * (2.0f / 7))));
}

// Taylor's series for |a| <= pi/2.
INLINE floats near_sine(floats a) {
  floats q = a * a;
  return a + a * q * (-1.0f / 6 + q * (1.0f / 120 + q * (-1.0f / 5040 + q * (1.0f / 362880 + q * (-1.0f / 39916800)))));
}

INLINE floats sine_of_turns(floats turns, floats *cosine) {
  floats fold = fabs(turns - 0.5f);
  *cosine = near_sine(2 * M_PI_F * (fold - 0.25f));
  floats sine = near_sine(2 * M_PI_F * (0.25f - fabs(fold - 0.25f)));
  return select(sine, -sine, turns > 0.5f);
}
#elif NATIVE
#define logarithm native_log

INLINE floats sine_of_turns(floats turns, floats *cosine) {
  *cosine = native_cos(2 * M_PI_F * turns);
  return native_sin(2 * M_PI_F * turns);
}
#else
#define logarithm log

INLINE floats sine_of_turns(floats turns, floats *cosine) { return sincos(2 * M_PI_F * turns, cosine); }
#endif
