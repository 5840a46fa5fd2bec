// The building blocks of the generated transforms. Follows complex.cl.

// For each power of two n up to 4096, the n roots of unity from entry n on, so that neighbouring work-items read
// neighbours. Then 4096 fine ones that fill the gaps down to 1 / 2^24 of a turn.
#define ROOTS __global const real2 *restrict roots

// exp(-2 pi i k / n), for k < n and a constant power of two n.
INLINE real2 root(ROOTS, uint k, const uint n) {
  if (n <= 4096) return roots[n + k];
  const uint turn = k * (16777216 / n);
  const real2 coarse = roots[4096 + turn / 4096], fine = roots[8192 + turn % 4096];
  return (real2)(coarse.x * fine.x - coarse.y * fine.y, coarse.x * fine.y + coarse.y * fine.x);
}

// Where a line starts, among lines of `length` points that lie `stride` apart.
INLINE uint line_start(uint line, const uint length, const uint stride) {
  return line / stride * stride * length + line % stride;
}

// Forward transforms of 2 to 32 points in place, each made of two of half the size.

INLINE void join(cx *v, const int k, const int half_size, cx even, cx odd) {
  v[k] = add(even, odd);
  v[k + half_size] = sub(even, odd);
}

// The same with `odd` turned clockwise by the angle of this cosine and sine: six multiply-adds in all.
INLINE void join_turned(cx *v, const int k, const int half_size, cx even, cx odd, const real c, const real s) {
  const cx turned = make(odd.re + s / c * odd.im, odd.im - s / c * odd.re);
  v[k] = make(even.re + c * turned.re, even.im + c * turned.im);
  v[k + half_size] = make(even.re - c * turned.re, even.im - c * turned.im);
}

// Points k and k + size / 4, whose angles differ by a right angle.
INLINE void join_pair(cx *v, const int k, const int size, cx *even, cx *odd, const real c, const real s) {
  const int other = k + size / 4;
  if (k == 0) {
    join(v, 0, size / 2, even[0], odd[0]);
    join(v, other, size / 2, even[other], times_minus_i(odd[other]));
  } else {
    join_turned(v, k, size / 2, even[k], odd[k], c, s);
    join_turned(v, other, size / 2, even[other], times_minus_i(odd[other]), c, s);
  }
}

// Cosines of multiples of pi / 16.
#define C1 REAL(0.98078528040323044913)
#define C2 REAL(0.92387953251128675613)
#define C3 REAL(0.83146961230254523708)
#define C4 REAL(0.70710678118654752440)
#define C5 REAL(0.55557023301960222474)
#define C6 REAL(0.38268343236508977173)
#define C7 REAL(0.19509032201612826785)

#define HALVES(size, smaller)                                                                   \
  cx even[size / 2], odd[size / 2];                                                             \
  _Pragma("unroll") for (int k = 0; k < size / 2; k++) even[k] = v[2 * k], odd[k] = v[2 * k + 1]; \
  smaller(even);                                                                                \
  smaller(odd);                                                                                 \
  join_pair(v, 0, size, even, odd, 1, 0)

INLINE void dft2(cx *v) { join(v, 0, 1, v[0], v[1]); }

INLINE void dft4(cx *v) { HALVES(4, dft2); }

INLINE void dft8(cx *v) {
  HALVES(8, dft4);
  join_pair(v, 1, 8, even, odd, C4, C4);
}

INLINE void dft16(cx *v) {
  HALVES(16, dft8);
  join_pair(v, 1, 16, even, odd, C2, C6);
  join_pair(v, 2, 16, even, odd, C4, C4);
  join_pair(v, 3, 16, even, odd, C6, C2);
}

INLINE void dft32(cx *v) {
  HALVES(32, dft16);
  join_pair(v, 1, 32, even, odd, C1, C7);
  join_pair(v, 2, 32, even, odd, C2, C6);
  join_pair(v, 3, 32, even, odd, C3, C5);
  join_pair(v, 4, 32, even, odd, C4, C4);
  join_pair(v, 5, 32, even, odd, C5, C3);
  join_pair(v, 6, 32, even, odd, C6, C2);
  join_pair(v, 7, 32, even, odd, C7, C1);
}

// The same transforms of points that are first multiplied by the powers of a root w. The products are folded into the
// butterflies, at six multiply-adds each. For 2 points, twiddles[0] is w. For more, the first half of the table is that
// of half the size and of w^2, and the rest is w exp(-2 pi i k / size), for k < size / 4.

INLINE void join_twiddled(cx *v, const int k, const int half_size, cx even, cx odd, cx w) {
  const cx sum = make(mad(w.re, odd.re, mad(-w.im, odd.im, even.re)), mad(w.re, odd.im, mad(w.im, odd.re, even.im)));
  v[k] = sum;
  v[k + half_size] = make(mad((lanes)2, even.re, -sum.re), mad((lanes)2, even.im, -sum.im));
}

INLINE void twiddled_dft2(cx *v, const cx *twiddles) { join_twiddled(v, 0, 1, v[0], v[1], twiddles[0]); }

#define TWIDDLED_DFT(size, smaller)                                                                  \
  INLINE void twiddled_dft##size(cx *v, const cx *twiddles) {                                        \
    cx even[size / 2], odd[size / 2];                                                                \
    _Pragma("unroll") for (int k = 0; k < size / 2; k++) even[k] = v[2 * k], odd[k] = v[2 * k + 1];  \
    twiddled_dft##smaller(even, twiddles);                                                           \
    twiddled_dft##smaller(odd, twiddles);                                                            \
    _Pragma("unroll") for (int k = 0; k < size / 4; k++) {                                           \
      const int other = k + size / 4;                                                                \
      join_twiddled(v, k, size / 2, even[k], odd[k], twiddles[other]);                               \
      join_twiddled(v, other, size / 2, even[other], times_minus_i(odd[other]), twiddles[other]);    \
    }                                                                                                \
  }
TWIDDLED_DFT(4, 2)
TWIDDLED_DFT(8, 4)
TWIDDLED_DFT(16, 8)
TWIDDLED_DFT(32, 16)
