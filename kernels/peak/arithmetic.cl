// Independent chains of multiply-adds, enough of them to hide the latency of each. Every lane of
// every chain ends in the work-item's sum, which the host computes too.
//
// BITS     16, 32 or 64 in a scalar
// INTEGER  0 or 1
// ON_CPU   0 or 1
// TOTAL    the type of the sums and of the scalar arguments
// CHAINS   elements for each work-item: 3, 6 or 12
// ROWS     sets of starting values, which work-items take in turn
// STEPS    multiply-adds in a chain
// UNROLL   steps in one pass of the loop

#if BITS == 64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#elif BITS == 16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// Chains that run together. On a CPU they must fit in twelve vector registers, or in twice as many of half the size.
#ifdef __AVX512F__
#define REGISTER_BITS 512
#else
#define REGISTER_BITS 256
#endif
#if ON_CPU && WIDTH * BITS > REGISTER_BITS
#define LIVE (12 * REGISTER_BITS / (WIDTH * BITS))
#else
#define LIVE CHAINS
#endif

// With AVX-512, Clang splits vectors into halves unless a function asks for whole registers. PoCL 7 goes by that.
#if ON_CPU && REGISTER_BITS == 512 && defined(__clang__)
#define WHOLE_REGISTERS __attribute__((min_vector_width(REGISTER_BITS)))
#else
#define WHOLE_REGISTERS
#endif

#if INTEGER
// Integer algebra is exact, so a compiler may merge the steps of x * a + b. A product of chains has no short cut.
#define STEP(x, c) x[c] * x[c - c % 3 + (c + 1) % 3] + b
#else
// Operators, not mad(): they fuse wherever the hardware can, and must round correctly.
#define STEP(x, c) x[c] * a + b
#endif

WHOLE_REGISTERS
__kernel void multiply_add(__global const element *restrict starts, __global TOTAL *restrict sums, TOTAL factor,
                           TOTAL addend) {
  const SCALAR a = (SCALAR)factor, b = (SCALAR)addend;
  const uint row = (uint)get_global_id(0) % ROWS;
  TOTAL sum = 0;
  for (int first = 0; first < CHAINS; first += LIVE) {
    element x[LIVE];
#pragma unroll
    for (int c = 0; c < LIVE; c++) x[c] = starts[(first + c) * ROWS + row];
#pragma unroll 1
    for (int pass = 0; pass < STEPS / UNROLL; pass++) {
#pragma unroll
      for (int step = 0; step < UNROLL; step++) {
#pragma unroll
        for (int c = 0; c < LIVE; c++) x[c] = STEP(x, c);
      }
    }
#pragma unroll
    for (int c = 0; c < LIVE; c++) sum += SUM(TOTAL, x[c]);
  }
  sums[get_global_id(0)] = sum;
}
