// xorshift128+. Each photon has a stream of its own, so its path depends on neither the device nor the launch shape.

typedef struct {
  ulongs p, q;
} Generator;

// From 0 up to 1, in steps of 2^-23.
INLINE floats uniform(Generator *state) {
  ulongs a = state->p ^ (state->p << 23), q = state->q;
  state->p = q;
  state->q = a ^ q ^ (a >> 18) ^ (q >> 5);
  uints bits = WIDE(convert_uint)(state->q + q) >> 9;
  return WIDE(as_float)(bits | 0x3f800000u) - 1.0f;
}

// Half a step keeps the logarithm finite, and fabs mends a native one that is a little off near 1.
INLINE floats scattering_length(Generator *state) { return fabs(logarithm(uniform(state) + 0x1p-24f)); }

INLINE void keep_draws(Generator *state, Generator drawn, mask where) {
  WIDE(long) wide = WIDE(convert_long)(where);
#if defined(BITWISE_SELECT) && LANES > 1
  state->p = bitselect(state->p, drawn.p, WIDE(as_ulong)(wide));
  state->q = bitselect(state->q, drawn.q, WIDE(as_ulong)(wide));
#else
  SET(state->p, drawn.p, wide);
  SET(state->q, drawn.q, wide);
#endif
}

INLINE Generator photon_generator(Generator lane, uint seed, uints photon) {
  ulongs first = WIDE(convert_ulong)(photon) << 1;
  Generator state = {seed_bits(seed, first), seed_bits(seed, first + 1)};
  return state;
}

INLINE Generator lane_generator(uint seed, uints lane) {
  Generator unused = {(ulongs)(0), (ulongs)(0)};
  return unused;
}
