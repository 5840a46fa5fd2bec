// Complex arithmetic on LANES independent numbers at once, real and imaginary parts apart, so that
// every operation is a plain vector one. In memory the parts alternate, as in C and NumPy.
//
// DOUBLE  0 or 1
// LANES   1, 2, 4, 8 or 16

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)
#define INLINE static inline __attribute__((always_inline))

#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define real double
#define REAL(literal) literal
#else
#define real float
#define REAL(literal) literal##f
#endif
#define real2 PASTE(real, 2)

#if LANES == 1
#define lanes real
#else
#define lanes PASTE(real, LANES)
#endif

typedef struct {
  lanes re, im;
} cx;

INLINE cx make(lanes re, lanes im) {
  cx z = {re, im};
  return z;
}

INLINE cx broadcast(real2 z) { return make((lanes)z.x, (lanes)z.y); }
INLINE cx add(cx a, cx b) { return make(a.re + b.re, a.im + b.im); }
INLINE cx sub(cx a, cx b) { return make(a.re - b.re, a.im - b.im); }
INLINE cx mul(cx a, cx b) { return make(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re); }
INLINE cx scaled(cx z, lanes s) { return make(z.re * s, z.im * s); }
INLINE cx times_minus_i(cx z) { return make(z.im, -z.re); }
INLINE lanes squared(cx z) { return z.re * z.re + z.im * z.im; }

// An inverse transform is a forward one between two of these.
INLINE cx swapped(cx z) { return make(z.im, z.re); }

#if LANES == 1
INLINE cx load_adjacent(__global const real2 *from) { return broadcast(*from); }
INLINE void store_adjacent(__global real2 *to, cx z) { *to = (real2)(z.re, z.im); }
#else
// Each half holds LANES / 2 numbers as they lie in memory.
INLINE cx from_halves(lanes low, lanes high) { return make((lanes)(low.even, high.even), (lanes)(low.odd, high.odd)); }

INLINE lanes low_half(cx z) {
  lanes pairs;
  pairs.even = z.re.lo;
  pairs.odd = z.im.lo;
  return pairs;
}

INLINE lanes high_half(cx z) {
  lanes pairs;
  pairs.even = z.re.hi;
  pairs.odd = z.im.hi;
  return pairs;
}

// The address is a multiple of LANES numbers.
INLINE cx load_adjacent(__global const real2 *from) {
  return from_halves(((__global const lanes *)from)[0], ((__global const lanes *)from)[1]);
}

INLINE void store_adjacent(__global real2 *to, cx z) {
  ((__global lanes *)to)[0] = low_half(z);
  ((__global lanes *)to)[1] = high_half(z);
}
#endif
