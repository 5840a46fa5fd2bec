// arithmetic.cl in half precision, for NVIDIA's compilers. The hardware has it, but they do not offer
// cl_khr_fp16, so this names the instructions. Halves travel as their bits, and vectors as pairs.

#if !defined(__NV_CL_C_VERSION) || (defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 530)
#error unsupported: This device has no half precision (cl_khr_fp16).
#endif

static inline ushort narrow(float value) {
  ushort bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
}

static inline float widen(ushort bits) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
  return value;
}

#if WIDTH == 1
#define word ushort
#define WORDS 1
#define SPREAD(value) narrow(value)
#define STEP(x) asm("fma.rn.f16 %0, %0, %1, %2;" : "+h"(x) : "h"(a), "h"(b))
#define TOTAL_OF(x) widen(x)
#else
#define word uint
#define WORDS (WIDTH / 2)
#define SPREAD(value) (narrow(value) * 0x10001u)
#define STEP(x) asm("fma.rn.f16x2 %0, %0, %1, %2;" : "+r"(x) : "r"(a), "r"(b))
#define TOTAL_OF(x) (widen((ushort)(x)) + widen((ushort)((x) >> 16)))
#endif

__kernel void multiply_add(__global const word *restrict starts, __global float *restrict sums, float factor,
                           float addend) {
  const word a = SPREAD(factor), b = SPREAD(addend);
  const uint row = (uint)get_global_id(0) % ROWS;
  word x[CHAINS * WORDS];
#pragma unroll
  for (int i = 0; i < CHAINS * WORDS; i++) x[i] = starts[(i / WORDS * ROWS + row) * WORDS + i % WORDS];
#pragma unroll 1
  for (int pass = 0; pass < STEPS / UNROLL; pass++) {
#pragma unroll
    for (int step = 0; step < UNROLL; step++) {
#pragma unroll
      for (int i = 0; i < CHAINS * WORDS; i++) STEP(x[i]);
    }
  }
  float sum = 0;
#pragma unroll
  for (int i = 0; i < CHAINS * WORDS; i++) sum += TOTAL_OF(x[i]);
  sums[get_global_id(0)] = sum;
}
