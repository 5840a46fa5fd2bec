// OpenCL C's integer functions, and those that take any type.

// Two chars give a char, and two comparisons an int. Mixed types follow C's rules.
template <class T> struct counted : plain_of<T> {};
template <> struct counted<bool> : plain_of<int> {};
template <class A, class B> using common = typename counted<decltype(true ? A() : B())>::type;

template <scalar A, scalar B, class T = common<A, B>> T min(A a, B b) {
  if constexpr (floating<T>) return fmin(T(a), T(b));
  else return T(b) < T(a) ? b : a;
}
template <scalar A, scalar B, class T = common<A, B>> T max(A a, B b) {
  if constexpr (floating<T>) return fmax(T(a), T(b));
  else return T(a) < T(b) ? b : a;
}
template <scalar A, scalar B, scalar C> auto clamp(A x, B low, C high) { return min(max(x, low), high); }
LANEWISE(min) LANEWISE(max) LANEWISE(clamp)

#define INTEGER_1(name, result, ...) \
  template <integer A, class T = common<A, A>> result name(A a) { const T x = a; return __VA_ARGS__; } LANEWISE(name)
#define INTEGER_2(name, result, ...) \
  template <integer A, integer B, class T = common<A, B>> result name(A a, B b) { const T x = a, y = b; return __VA_ARGS__; } LANEWISE(name)
#define INTEGER_3(name, ...)                                                                             \
  template <integer A, integer B, integer C, class T = common<common<A, B>, C>> T name(A a, B b, C c) { \
    const T x = a, y = b, z = c;                                                                         \
    return __VA_ARGS__;                                                                                  \
  }                                                                                                      \
  LANEWISE(name)
#define BITS int(8 * sizeof(T))
#define RAW unsigned_as<T>

INTEGER_1(abs, RAW, x < T(0) ? RAW(0) - RAW(x) : RAW(x))
INTEGER_1(clz, T, BITS == 64 ? __clzll(x) : __clz(RAW(x)) - (32 - BITS))
INTEGER_1(ctz, T, x == 0 ? BITS : __ffsll(x) - 1)
INTEGER_1(popcount, T, BITS == 64 ? __popcll(x) : __popc(RAW(x)))
INTEGER_2(abs_diff, RAW, x > y ? RAW(x) - RAW(y) : RAW(y) - RAW(x))
INTEGER_2(add_sat, T, y > 0 ? (x > most<T> - y ? most<T> : x + y) : (x < least<T> - y ? least<T> : x + y))
INTEGER_2(sub_sat, T, y > 0 ? (x < least<T> + y ? least<T> : x - y) : (x > most<T> + y ? most<T> : x - y))
INTEGER_2(hadd, T, (x >> 1) + (y >> 1) + (x & y & 1))
INTEGER_2(rhadd, T, (x >> 1) + (y >> 1) + ((x | y) & 1))
INTEGER_2(rotate, T, RAW(x) << (y & (BITS - 1)) | RAW(x) >> (-y & (BITS - 1)))
INTEGER_2(mul24, T, has_sign<T> ? T(__mul24(x, y)) : T(__umul24(x, y)))
INTEGER_2(mul_hi, T,
          BITS == 64   ? (has_sign<T> ? T(__mul64hi(x, y)) : T(__umul64hi(x, y)))
          : BITS == 32 ? (has_sign<T> ? T(__mulhi(x, y)) : T(__umulhi(x, y)))
                       : T((long long)x * y >> BITS % 64))
INTEGER_3(mad24, mul24(x, y) + z)
INTEGER_3(mad_hi, mul_hi(x, y) + z)

template <class T> T saturated_mad(T x, T y, T z) {
  if constexpr (BITS < 64) return has_sign<T> ? saturated<T>((long long)x * y + z) : saturated<T>(ulong(x) * y + z);
  else {
    // The sum has 128 bits, and fits where its high half only repeats the sign.
    const ulong low = ulong(x) * ulong(y) + ulong(z);
    const T high = mul_hi(x, y) + T(low < ulong(z)) - T(z < T(0));
    return high == -T(T(low) < T(0)) ? T(low) : high < T(0) ? least<T> : most<T>;
  }
}
INTEGER_3(mad_sat, saturated_mad(x, y, z))
template <integer T> auto upsample(T high, RAW low) {
  typedef integers<2 * sizeof(T)> wide;
  const typename wide::without bits = typename wide::without(high) << BITS | low;
  if constexpr (has_sign<T>) return typename wide::with_sign(bits);
  else return bits;
}
template <scalar T> T bitselect(T a, plain<T> b, plain<T> c) {
  const RAW chosen = reinterpret<RAW>(c);
  return reinterpret<T>(RAW((reinterpret<RAW>(a) & ~chosen) | (reinterpret<RAW>(b) & chosen)));
}
LANEWISE(upsample) LANEWISE(bitselect)

#undef INTEGER_1
#undef INTEGER_2
#undef INTEGER_3
#undef BITS
#undef RAW
#undef LANEWISE

template <class A, class B, class C> auto select(A a, B b, C condition) {
  return choose(condition, [&] { return b; }, [&] { return a; });
}

template <integer T> int any(T x) { return x < 0; }
template <integer T> int all(T x) { return x < 0; }
template <class T, int... I> int any(vec<T, I...> v) { return (v[I] | ...) < 0; }
template <class T, int... I> int all(vec<T, I...> v) { return (v[I] & ...) < 0; }

template <vector V, class U, int... I> vec<element_of<V>, I...> shuffle(V v, vec<U, I...> from) {
  return {v[from[I] % V::n]...};
}
template <vector V, class U, int... I> vec<element_of<V>, I...> shuffle2(V a, V b, vec<U, I...> from) {
  return {(from[I] & V::n ? b : a)[from[I] % V::n]...};
}
