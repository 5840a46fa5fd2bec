// Computes much of OpenCL C from inputs that no compiler can fold, and records each value with its line.

#define SHOW(...) out[count++] = (double2)(__LINE__, (__VA_ARGS__))
#define SHOW2(...) { __typeof__(__VA_ARGS__) v2 = __VA_ARGS__; SHOW(v2.s0); SHOW(v2.s1); }
#define SHOW4(...) { SHOW2((__VA_ARGS__).lo) SHOW2((__VA_ARGS__).hi) }
#define WIDE(type, n) type##n
#define FIRST(a, ...) a
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef WIDE(float, 4) quad;
typedef struct { int lo, hi; float2 xy; } range;
typedef __local int *shared_pointer;
constant float2 corners[2] = {(float2)(1, 2), (float2)(3, 4)};
__constant int SIZE = 4;

static inline int new(int class) { return class + 1; }

kernel void k(global double2 *out, global int *cells, shared_pointer first, local short second[], float x, int n) {
  if (get_global_id(1) > 0) return;
  int count = 0;
  const uint u = 0xf0000000u + n;
  const long big = -(long)n << 40L;

  // Literals and swizzles
  quad a = (quad)(x, 2 * x, -x, n);
  const float4 b = (float4)(a.wz, 1, x), c = (float4)(x);
  SHOW4(a) SHOW4(b) SHOW4(c) SHOW4((float4)x) SHOW4((float4)(n, (float3)(1, a.xy)))
  SHOW((float4)(1, 2, 3, x).w); SHOW((int)(new(1), n)); SHOW(corners[n & 1].y); SHOW(FIRST(SIZE, 2, 3));
  float8 e = (float8)(a, b);
  e.even = e.odd; e.hi.lo += (float2)(1, 2); (e.s71) = a.xy; e.lo.y = 9; e.s2++;
  SHOW4(e.lo) SHOW4(e.hi) SHOW(((float16)(e, -e)).sF); SHOW4(a.xxyy)
  a.xy = a.yx;
  SHOW4(a) SHOW(sizeof(float3)); SHOW(vec_step(float3)); SHOW(sizeof(range));
  const range r = (range){n, 2, (float2)(x, 1)};
  SHOW(r.lo + r.hi); SHOW2(r.xy.yx)

  // Operators
  const int4 i = (int4)(n, -n, 0, 100);
  SHOW4(a < b) SHOW4(a == a) SHOW4(!i) SHOW4(i && i.wzyx) SHOW4(~i) SHOW4(i % 3) SHOW4(i / 2) SHOW4(2 - a * b / c)
  SHOW4(a < 0 ? -a : b) SHOW4(i > 0 ? 1 : i < 0 ? i : i + 2) SHOW4(n > 0 ? a : b) SHOW2((double2)(x, 0) > 1.0)
  SHOW(u << (n + 28)); SHOW(u >> n * 8 | 1); SHOW(n << 2 * n < 9); SHOW4(i << 33) SHOW4(i << i.xxxx) SHOW(big >> (n + 64));
  uint shifted = u;
  shifted >>= n + 32;
  int4 j = i;
  j.xy <<= n; j >>= 1; j++;
  SHOW(shifted); SHOW4(j) SHOW4((uchar4)(200) + (uchar4)(20 * n)) SHOW((char)(40 * n)); SHOW(sizeof(long) + sizeof(1L));

  // Conversions
  SHOW4(convert_int4(a)) SHOW4(convert_int4_rte(a)) SHOW4(convert_int4_rtp(a)) SHOW4(convert_int4_rtn(a))
  SHOW4(convert_uchar4_sat(a * 60)) SHOW4(convert_char4_sat(i * 30)) SHOW(convert_int_sat(u)); SHOW(convert_uint_sat(big));
  SHOW(convert_int_sat(x * 1e20f)); SHOW(as_uint(convert_float_rtz(u))); SHOW(as_uint(convert_float_rtp(u)));
  SHOW4(as_uint4(a)) SHOW4(as_uchar4(u)) SHOW2(as_int2(big))
  vstore4(i, 0, cells + 1);
  SHOW4(vload4(0, cells + 1)) SHOW(vload3(1, cells).y);
  vstore_half2(a.xy / 3, 0, (global half *)cells);
  SHOW2(vload_half2(0, (global half *)cells))

  // Integers
  SHOW4(abs(i)) SHOW4(abs_diff(i, i.wzyx)) SHOW4(min(i, 3)) SHOW4(clamp(i, -1, 7)) SHOW(max(u, 7u)); SHOW4(clz(i)) SHOW4(popcount(i))
  SHOW(clz((uchar)n)); SHOW(rotate(u, (uint)n)); SHOW(rotate((uchar)200, (uchar)n)); SHOW(mul_hi(u, u)); SHOW(mul_hi(big, big));
  SHOW(add_sat(u, u)); SHOW(sub_sat((uint)n, u)); SHOW(add_sat(INT_MIN, -n)); SHOW(sub_sat((char)100, (char)(-9 * n)));
  SHOW(hadd(u, u)); SHOW(rhadd(n, 2)); SHOW4(mad24(i, i, i)) SHOW(mad_sat(n, INT_MAX, 1)); SHOW(upsample((short)-n, (ushort)1));
  SHOW4(select(a, b, i)) SHOW(select(1.f, x, n)); SHOW4(bitselect(i, ~i, (int4)(6))) SHOW(any(i) + 2 * all(i));
  SHOW2(shuffle(a, (uint2)(n, 2))) SHOW2(shuffle2(a, b, (uint2)(n, 2)))

  // Floating point
  SHOW4(sin(a)) SHOW4(exp(a)) SHOW4(pow(c, a)) SHOW4(fmax(a, 1)) SHOW4(fmod(a, c.x + 1)) SHOW4(round(a)) SHOW4(rint(a))
  SHOW4(mix(a, b, 0.25f)) SHOW4(step(0, a)) SHOW4(smoothstep(-9, 9, a)) SHOW4(sign(a)) SHOW4(mad(a, b, c)) SHOW4(pown(a, i % 4))
  SHOW(rsqrt(x)); SHOW(cospi(x / 9)); SHOW(exp10(x)); SHOW(rootn(-x, 3)); SHOW(ldexp(x, n)); SHOW(degrees(x)); SHOW(atan2pi(x, 1.f));
  SHOW(native_sin(x)); SHOW(native_cos(x)); SHOW(native_exp(x)); SHOW(native_log(x)); SHOW(native_log10(x)); SHOW(native_exp10(x));
  SHOW(native_sqrt(x)); SHOW(native_rsqrt(x)); SHOW(native_recip(x)); SHOW(native_divide(1.f, x)); SHOW(native_powr(x, x));
  float4 other;
  const float4 sine = sincos(a, &other);
  SHOW4(sine + 2 * other) SHOW4(fract(a, &other)) SHOW4(other) SHOW(sqrt((double)x) * M_PI);
  SHOW4(isnan((float4)(NAN, INFINITY, x, 0))) SHOW(isinf(x * FLT_MAX)); SHOW4(signbit(a)) SHOW4(isless(a, b)) SHOW(x * FLT_MIN / 64 > 0);
  SHOW(dot(a, b)); SHOW(length(a)); SHOW(distance(a.xyz, b.xyz)); SHOW4(normalize(a)) SHOW4(cross(a, b))

  // Memory and work-items
  __local int own[2];
  __local int *pointer = own + 1;
  *first = n; second[0] = 2; *pointer = 3;
  barrier(CLK_LOCAL_MEM_FENCE);
  SHOW(atomic_add(first, 4)); SHOW(atomic_dec(pointer)); SHOW(atomic_min(first, -1)); SHOW(atomic_cmpxchg(first, -1, 8));
  SHOW(atomic_xor(cells + 1, 6)); SHOW(atom_sub(cells + 1, 9)); SHOW(atomic_xchg(cells + 1, 0)); SHOW(*first + second[0] + own[1]);
  SHOW(get_global_size(1) + 10 * get_num_groups(1) + 100 * get_local_size(2) + get_local_id(0));
}
