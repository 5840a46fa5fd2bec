// A ring of five coupled logistic maps, with one stream for each lane. It is weak, and here for comparison.

#define SITES 5
#define COUPLING 1e-8f
#define DISCARDED_DRAWS 100

typedef struct {
  floats x[SITES];
} Generator;

INLINE void lattice_step(Generator *state) {
// The map is chaotic: one fused rounding would change the whole sequence.
#pragma OPENCL FP_CONTRACT OFF
  floats y[SITES];
#pragma unroll
  for (int i = 0; i < SITES; i++) y[i] = (4.0f * state->x[i]) * (1.0f - state->x[i]);
#pragma unroll
  for (int i = 0; i < SITES; i++)
    state->x[i] = (1.0f - 2.0f * COUPLING) * y[(i + 1) % SITES] + COUPLING * (y[i] + y[(i + 2) % SITES]);
}

INLINE void lattice_draw(Generator *state) {
  lattice_step(state);
  lattice_step(state);
}

// The map's density is the arcsine's.
INLINE floats flattened(floats x) { return acos(1.0f - 2.0f * x) * M_1_PI_F; }

INLINE floats uniform(Generator *state) {
  lattice_draw(state);
  return flattened(select(state->x[0], state->x[1], state->x[2] + state->x[3] >= 1.0f));
}

INLINE floats scattering_length(Generator *state) {
  lattice_draw(state);
  floats u = flattened(state->x[0]);
  if (ANY(u == 0.0f)) {
    SET(u, flattened(state->x[1]), u == 0.0f);
    SET(u, FLOATS(0x1p-32f), u == 0.0f);
  }
  return fabs(logarithm(u));
}

INLINE void keep_draws(Generator *state, Generator drawn, mask where) {
#pragma unroll
  for (int i = 0; i < SITES; i++) SET(state->x[i], drawn.x[i], where);
}

INLINE Generator photon_generator(Generator lane, uint seed, uints photon) { return lane; }

// Seeds have the 31 bits of C's rand().
INLINE Generator lane_generator(uint seed, uints lane) {
  Generator state;
#pragma unroll
  for (int i = 0; i < SITES; i++) {
    uints bits = WIDE(convert_uint)(seed_bits(seed, WIDE(convert_ulong)(lane) * SITES + i) >> 33);
    state.x[i] = WIDE(convert_float)(bits) * 0x1p-32f;
  }
  for (int draw = 0; draw < DISCARDED_DRAWS; draw++) lattice_draw(&state);
  return state;
}
