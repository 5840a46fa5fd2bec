// OpenCL C's floating-point functions.

// Whole numbers count as floats, unless a double is among them.
template <bool IsDouble> struct precision { typedef float type; };
template <> struct precision<true> { typedef double type; };
template <class... A> using real_of = typename precision<(same<A, double> || ...)>::type;

#define FUNCTION_1(name, ...) \
  template <scalar A, class T = real_of<A>> auto name(A a) { const T x = a; return __VA_ARGS__; } LANEWISE(name)
#define FUNCTION_2(name, ...) \
  template <scalar A, scalar B, class T = real_of<A, B>> auto name(A a, B b) { const T x = a, y = b; return __VA_ARGS__; } LANEWISE(name)
#define FUNCTION_3(name, ...)                                                                  \
  template <scalar A, scalar B, scalar C, class T = real_of<A, B, C>> auto name(A a, B b, C c) { \
    const T x = a, y = b, z = c;                                                               \
    return __VA_ARGS__;                                                                        \
  }                                                                                            \
  LANEWISE(name)
#define AS_IN_CUDA_1(name) FUNCTION_1(name, ::name(x))
#define AS_IN_CUDA_2(name) FUNCTION_2(name, ::name(x, y))

AS_IN_CUDA_1(acos) AS_IN_CUDA_1(acosh) AS_IN_CUDA_1(asin) AS_IN_CUDA_1(asinh) AS_IN_CUDA_1(atan) AS_IN_CUDA_1(atanh)
AS_IN_CUDA_1(cbrt) AS_IN_CUDA_1(ceil) AS_IN_CUDA_1(cos) AS_IN_CUDA_1(cosh) AS_IN_CUDA_1(erf) AS_IN_CUDA_1(erfc)
AS_IN_CUDA_1(exp) AS_IN_CUDA_1(exp2) AS_IN_CUDA_1(expm1) AS_IN_CUDA_1(fabs) AS_IN_CUDA_1(floor) AS_IN_CUDA_1(ilogb)
AS_IN_CUDA_1(lgamma) AS_IN_CUDA_1(log) AS_IN_CUDA_1(log10) AS_IN_CUDA_1(log1p) AS_IN_CUDA_1(log2) AS_IN_CUDA_1(logb)
AS_IN_CUDA_1(rint) AS_IN_CUDA_1(round) AS_IN_CUDA_1(sin) AS_IN_CUDA_1(sinh) AS_IN_CUDA_1(sqrt) AS_IN_CUDA_1(tan)
AS_IN_CUDA_1(tanh) AS_IN_CUDA_1(tgamma) AS_IN_CUDA_1(trunc)
AS_IN_CUDA_2(atan2) AS_IN_CUDA_2(copysign) AS_IN_CUDA_2(fdim) AS_IN_CUDA_2(fmax) AS_IN_CUDA_2(fmin) AS_IN_CUDA_2(fmod)
AS_IN_CUDA_2(hypot) AS_IN_CUDA_2(nextafter) AS_IN_CUDA_2(pow) AS_IN_CUDA_2(remainder)

#define BY_PRECISION(name, ...) T(same<T, float> ? ::name##f(__VA_ARGS__) : ::name(double(__VA_ARGS__)))
FUNCTION_1(cospi, BY_PRECISION(cospi, x))
FUNCTION_1(sinpi, BY_PRECISION(sinpi, x))
FUNCTION_1(exp10, BY_PRECISION(exp10, x))
FUNCTION_1(rsqrt, BY_PRECISION(rsqrt, x))
#undef BY_PRECISION

// NVRTC 12.0 has no other way to write these as constants. The NaN of a division has its sign bit set.
constexpr float weir_infinity = 1.0f / 0.0f, weir_nan = -(0.0f / 0.0f);
constexpr double weir_pi = 3.141592653589793;
FUNCTION_1(tanpi, sinpi(x) / cospi(x))
FUNCTION_1(acospi, acos(x) * T(1 / weir_pi))
FUNCTION_1(asinpi, asin(x) * T(1 / weir_pi))
FUNCTION_1(atanpi, atan(x) * T(1 / weir_pi))
FUNCTION_2(atan2pi, atan2(x, y) * T(1 / weir_pi))
FUNCTION_1(degrees, x * T(180 / weir_pi))
FUNCTION_1(radians, x * T(weir_pi / 180))
FUNCTION_1(sign, x != x ? T(0) : x == 0 ? x : copysign(T(1), x))
FUNCTION_2(ldexp, ::ldexp(x, int(b)))
FUNCTION_2(maxmag, fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y))
FUNCTION_2(minmag, fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y))
FUNCTION_2(step, y < x ? T(0) : T(1))
FUNCTION_3(fma, ::fma(x, y, z))
FUNCTION_3(mad, ::fma(x, y, z))
FUNCTION_3(mix, x + (y - x) * z)
FUNCTION_3(smoothstep, [](T t) { return t * t * (3 - 2 * t); }(fmin(fmax((z - x) / (y - x), T(0)), T(1))))

// A float holds only 24 bits of n. The rest matter only where x is next to 1, and there a linear term is enough.
template <class T> T whole_power(T x, int n) {
  const int lost = n - (long long)T(n);
  T power = pow(fabs(x), T(n));
  if (lost != 0 && fabs(fabs(x) - 1) < T(0x1p-16)) power *= 1 + lost * (fabs(x) - 1);
  return n % 2 ? copysign(power, x) : power;
}

// The error of 1 / n grows with the logarithm of the root, so a double's whole powers of two are taken out first.
template <class T> T whole_root(T x, int n) {
  const int twos = same<T, double> && n != 0 && x != 0 && ::isfinite(x) ? ilogb(x) / n : 0;
  double root = fabs(x);
  if constexpr (same<T, float>) root = pow(root, 1.0 / n);
  else root = ldexp(pow(ldexp(root, -twos * n), 1.0 / n), twos);
  return n % 2 ? copysign(T(root), x) : n == 0 || x < 0 ? T(weir_nan) : T(root);
}

FUNCTION_2(pown, whole_power(x, b))
FUNCTION_2(rootn, whole_root(x, b))
// Unlike pow, it has no value for 0^0, inf^0 and 1^inf, and it keeps every NaN.
FUNCTION_2(powr, !(x >= 0) || y != y || (y == 0 && (x == 0 || ::isinf(x))) || (x == 1 && ::isinf(y)) ? T(weir_nan) : pow(fabs(x), y))

inline float nan(uint code) { return reinterpret<float>(code & 0x3fffff | 0x7fc00000); }
inline double nan(ulong code) { return reinterpret<double>(code & 0x7ffffffffffff | 0x7ff8000000000000); }
template <integer T> auto nan(T code) { return nan(unsigned_as<decltype(+code)>(code)); }
LANEWISE(nan)

// The hardware's approximations, for floats. Doubles have none.
#define APPROXIMATE(name, instruction)                     \
  inline float approximate_##name(float x) {               \
    asm(instruction WEIR_FLUSH ".f32 %0, %0;" : "+f"(x));  \
    return x;                                              \
  }
APPROXIMATE(sin, "sin.approx") APPROXIMATE(cos, "cos.approx") APPROXIMATE(exp2, "ex2.approx") APPROXIMATE(log2, "lg2.approx")
APPROXIMATE(sqrt, "sqrt.approx") APPROXIMATE(rsqrt, "rsqrt.approx") APPROXIMATE(recip, "rcp.approx")
#undef APPROXIMATE

#define NATIVE_1(name, single, precise) FUNCTION_1(native_##name, T(same<T, float> ? single : precise))
#define NATIVE_2(name, single, precise) FUNCTION_2(native_##name, T(same<T, float> ? single : precise))
NATIVE_1(sin, approximate_sin(x), sin(x))
NATIVE_1(cos, approximate_cos(x), cos(x))
NATIVE_1(tan, __fdividef(approximate_sin(x), approximate_cos(x)), tan(x))
NATIVE_1(exp2, approximate_exp2(x), exp2(x))
NATIVE_1(exp, approximate_exp2(x * 1.44269504f), exp(x))
NATIVE_1(exp10, approximate_exp2(x * 3.32192809f), exp10(x))
NATIVE_1(log2, approximate_log2(x), log2(x))
NATIVE_1(log, approximate_log2(x) * 0.693147181f, log(x))
NATIVE_1(log10, approximate_log2(x) * 0.301029996f, log10(x))
NATIVE_1(sqrt, approximate_sqrt(x), sqrt(x))
NATIVE_1(rsqrt, approximate_rsqrt(x), rsqrt(x))
NATIVE_1(recip, approximate_recip(x), 1 / x)
NATIVE_2(divide, __fdividef(x, y), x / y)
NATIVE_2(powr, approximate_exp2(y * approximate_log2(x)), pow(x, y))
#undef NATIVE_1
#undef NATIVE_2

// These must keep 10 bits, which the hardware's sine and logarithm do not near their zeros, nor its division near overflow.
#define HALF(name, kind) FUNCTION_1(half_##name, kind##name(x))
HALF(exp, native_) HALF(exp2, native_) HALF(exp10, native_) HALF(sqrt, native_) HALF(rsqrt, native_) HALF(recip, native_)
HALF(sin, ) HALF(cos, ) HALF(tan, ) HALF(log, ) HALF(log2, ) HALF(log10, )
FUNCTION_2(half_divide, x / y)
FUNCTION_2(half_powr, powr(x, y))
#undef HALF

// Functions with a second result.
#define WITH_POINTER(name)                                                                \
  template <class T, class U, int... I> vec<T, I...> name(vec<T, I...> x, vec<U, I...> *other) { \
    return {name(x[I], &(*other)[I])...};                                               \
  }
inline float sincos(float x, float *cosine) { float sine; ::sincosf(x, &sine, cosine); return sine; }
inline double sincos(double x, double *cosine) { double sine; ::sincos(x, &sine, cosine); return sine; }
template <floating T> T frexp(T x, int *exponent) { return ::frexp(x, exponent); }
template <floating T> T modf(T x, T *whole) { return ::modf(x, whole); }
template <floating T> T fract(T x, T *whole) {
  *whole = floor(x);
  return x != x || x == 0 ? x : ::isinf(x) ? copysign(T(0), x) : fmin(x - *whole, nextafter(T(1), T(0)));
}
template <floating T> T lgamma_r(T x, int *sign) {
  *sign = x > 0 ? 1 : x != x || x == floor(x) ? 0 : fmod(floor(x), T(2)) == 0 ? 1 : -1;
  return lgamma(x);
}
// CUDA's own gives three bits of the quotient, and OpenCL's seven.
template <floating T> T remquo(T x, plain<T> y, int *quotient) {
  const T rest = remainder(x, y), size = fabs(y), part = fmod(fabs(x), 128 * size);
  const int bits = rest != rest ? 0 : int(rint(part / size - (x < 0 ? -rest : rest) / size)) & 127;
  *quotient = (x < 0) == (y < 0) ? bits : -bits;
  return rest;
}
template <class T, int... I> vec<T, I...> remquo(vec<T, I...> x, plain<vec<T, I...>> y, vec<int, I...> *quotient) {
  return {remquo(x[I], y[I], &(*quotient)[I])...};
}
WITH_POINTER(lgamma_r) WITH_POINTER(sincos) WITH_POINTER(frexp) WITH_POINTER(modf) WITH_POINTER(fract)
#undef WITH_POINTER

// A test gives 1 for a scalar, and -1 in a vector's lane.
#define TEST(name, parameters, ...)                                                              \
  template <scalar T> int name parameters { return bool(__VA_ARGS__); }                          \
  template <vector V, class... A> auto name(V first, A... rest) {                                \
    return generate<typename V::mask>([&](int i) { return -name(first[i], lane_for<V>(rest, i)...); }); \
  }
#define RELATION(name, ...) TEST(name, (T x, plain<T> y), __VA_ARGS__)
TEST(isnan, (T x), ::isnan(x)) TEST(isinf, (T x), ::isinf(x)) TEST(isfinite, (T x), ::isfinite(x)) TEST(signbit, (T x), ::signbit(x))
TEST(isnormal, (T x), ::isfinite(x) && fabs(x) >= T(same<T, float> ? 0x1p-126 : 0x1p-1022))
RELATION(isequal, x == y) RELATION(isnotequal, x != y) RELATION(isgreater, x > y) RELATION(isgreaterequal, x >= y)
RELATION(isless, x < y) RELATION(islessequal, x <= y) RELATION(islessgreater, x < y || x > y)
RELATION(isordered, x == x && y == y) RELATION(isunordered, x != x || y != y)
#undef RELATION
#undef TEST

#undef FUNCTION_1
#undef FUNCTION_2
#undef FUNCTION_3
#undef AS_IN_CUDA_1
#undef AS_IN_CUDA_2
