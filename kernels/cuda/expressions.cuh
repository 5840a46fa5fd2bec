// What the translation puts in place of literals, shifts, ?: and the functions whose names hold a type.

template <class A, class... Rest> constexpr auto lane_among(int i, A first, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0) return lane(first, i);
  else return i < width_of<A> ? lane(first, i) : lane_among(i - width_of<A>, rest...);
}

// NVRTC 12.0 cannot capture a pack in a constant expression, so this is no lambda.
template <class T, int... I, class... A> constexpr vec<T, I...> joined(vec<T, I...> *, A... parts) {
  return {lane_among(I, parts...)...};
}

// (float4)(a, b.xy, 1)
template <class V, class... A> constexpr plain<V> literal(A... parts) {
  typedef element_of<V> T;
  if constexpr ((scalar<A> && ...)) return plain<V>(T(parts)...);
  else if constexpr (sizeof...(A) == 1) return plain<V>(parts...);
  else {
    static_assert((width_of<A> + ...) == width_of<V>, "the vector literal has the wrong number of components");
    return joined((plain<V> *)0, sized<T, width_of<A>>(parts)...);
  }
}

// v = b, where b may be a bool.
template <class T> constexpr decltype(auto) assigned(T &&value) {
  if constexpr (same<plain<T>, bool>) return truth{value};
  else return static_cast<T &&>(value);
}

// After a type, + 0 is cast to it. After an expression it is a sum of the same width.
template <class V> constexpr int lanes_with_padding = sizeof(V) / sizeof(element_of<V>);
#define vec_step(...) weir::lanes_with_padding<decltype((__VA_ARGS__) + 0)>

// a << n becomes a << wrapped{} << n, and a <<= n becomes a <<= wrapped{} = n.
template <class T> struct shift_count { T count; };
struct wrapped {
  template <class T> constexpr shift_count<T> operator=(T count) const { return {count}; }
};
template <class T> struct shifted { T value; };
#define WRAPPING(op)                                                                           \
  template <class T> constexpr shifted<T> operator op(T value, wrapped) { return {value}; } \
  template <class T, class N> constexpr auto operator op(shifted<T> a, N count) {           \
    if constexpr (vector<T>) return a.value op count;                                       \
    else return a.value op(count & (8 * sizeof(+a.value) - 1));                             \
  }                                                                                         \
  template <class T, class N> constexpr auto operator op##=(T &&target, shift_count<N> by) { \
    if constexpr (requires { target.whole; }) return target op##= by.count;                \
    else return target = target op wrapped{} op by.count;                                   \
  }
WRAPPING(<<) WRAPPING(>>)
#undef WRAPPING

template <class C, class A, class B> constexpr auto choose(C condition, A first, B second) {
  if constexpr (scalar<C>) return condition ? first() : second();
  else {
    const auto a = first();
    const auto b = second();
    return generate<sized<element_of<decltype(true ? a : b)>, width_of<C>>>(
        [&](int i) { return signed_as<element_of<C>>(condition[i]) < 0 ? lane(a, i) : lane(b, i); });
  }
}

template <class To, class From> To reinterpret(From from) {
  static_assert(sizeof(To) == sizeof(From), "as_type needs two types of one size");
  To to;
  ::memcpy(&to, &from, sizeof to);
  return to;
}
template <class To> To reinterpret(bool test) { return reinterpret<To>(int(test)); }

enum class rounding { usual, rte, rtz, rtp, rtn };

template <class T> constexpr bool has_sign = T(-1) < T(0);
template <class T> constexpr T most = T(unsigned_as<T>(-1) >> has_sign<T>);
template <class T> constexpr T least = T(~most<T>);

template <class To, class From> constexpr To saturated(From x) {
  if (has_sign<From> && x < From(0)) return (long long)x < (long long)least<To> ? least<To> : To(x);
  return ulong(x) > ulong(most<To>) ? most<To> : To(x);
}

#define ROUNDED(name, x) \
  (R == rounding::rtz ? name##_rz(x) : R == rounding::rtp ? name##_ru(x) : R == rounding::rtn ? name##_rd(x) : name##_rn(x))

template <class To, bool Saturates, rounding R, class From> To convert_scalar(From x) {
  if constexpr (floating<From> && !floating<To>) {
    x = R == rounding::rte ? ::rint(x) : R == rounding::rtp ? ::ceil(x) : R == rounding::rtn ? ::floor(x) : x;
    return !Saturates ? To(x) : x != x ? 0 : x <= From(least<To>) ? least<To> : x >= From(most<To>) ? most<To> : To(x);
  } else if constexpr (!floating<To>) return Saturates ? saturated<To>(x) : To(x);
  else if constexpr (R == rounding::usual || same<From, float> || same<From, To>) return To(x);
  else if constexpr (same<From, double>) return ROUNDED(__double2float, x);
  else if constexpr (same<To, float>) return has_sign<From> ? ROUNDED(__ll2float, x) : ROUNDED(__ull2float, x);
  else return has_sign<From> ? ROUNDED(__ll2double, x) : ROUNDED(__ull2double, x);
}
#undef ROUNDED

template <class To, bool Saturates, rounding R, class From> requires(width_of<To> == width_of<From>) To convert(From x) {
  return generate<To>([&](int i) { return convert_scalar<element_of<To>, Saturates, R>(lane(x, i)); });
}

template <int N, class T> sized<plain<T>, N> load_lanes(size_t offset, const T *from) {
  return generate<sized<plain<T>, N>>([=](int i) { return from[offset * N + i]; });
}

template <int N, class T> void store_lanes(sized<plain<T>, N> value, size_t offset, T *to) {
#pragma unroll
  for (int i = 0; i < N; i++) to[offset * N + i] = value[i];
}

// For storage alone, as without cl_khr_fp16.
class half { ushort bits; };

template <int N, int Stride, rounding> sized<float, N> load_halves(size_t offset, const half *from) {
  return generate<sized<float, N>>([=](int i) {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(((const ushort *)from)[offset * Stride + i]));
    return value;
  });
}

template <int N, int Stride, rounding R, class V> void store_halves(V value, size_t offset, half *to) {
#define NARROW(mode, name)                                                                          \
  if constexpr (R == rounding::mode && same<element_of<V>, double>)                                 \
    asm("cvt." name ".f16.f64 %0, %1;" : "=h"(bits) : "d"(double(lane(value, i))));                 \
  else if constexpr (R == rounding::mode) asm("cvt." name ".f16.f32 %0, %1;" : "=h"(bits) : "f"(float(lane(value, i))));
#pragma unroll
  for (int i = 0; i < N; i++) {
    ushort bits;
    NARROW(rte, "rn") NARROW(rtz, "rz") NARROW(rtp, "rp") NARROW(rtn, "rm")
    ((ushort *)to)[offset * Stride + i] = bits;
  }
#undef NARROW
}

// The first vector among some types, and a function of scalars applied to each lane of them.
template <class A, class... Rest> struct first_vector { typedef typename first_vector<Rest...>::type type; };
template <vector A, class... Rest> struct first_vector<A, Rest...> { typedef A type; };

template <class V, class A> constexpr auto lane_for(const A &given, int i) {
  if constexpr (vector<A>) return given[i];
  else return element_of<V>(given);
}

#define LANEWISE(name)                                                                           \
  template <class... A> requires(vector<A> || ...) auto name(A... a) {                           \
    typedef typename first_vector<A...>::type V;                                                 \
    typedef sized<decltype(name(lane_for<V>(a, 0)...)), width_of<V>> result;                     \
    return generate<result>([&](int i) { return name(lane_for<V>(a, i)...); });                  \
  }
