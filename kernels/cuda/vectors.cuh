// OpenCL C's types in C++20. All of the prelude, and the kernel after it, lies in the namespace weir,
// whose names hide CUDA's own float4, min and sin.

// Plain char has no sign on Arm.
typedef signed char schar;
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long long ulong;
typedef ulong size_t, uintptr_t;
typedef long long ptrdiff_t, intptr_t;

template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;

template <class T> struct plain_of { typedef T type; };
template <class T> struct plain_of<const T> : plain_of<T> {};
template <class T> struct plain_of<volatile T> : plain_of<T> {};
template <class T> struct plain_of<const volatile T> : plain_of<T> {};
template <class T> struct plain_of<T &> : plain_of<T> {};
template <class T> using plain = typename plain_of<T>::type;
template <class T> using itself = T;
template <class A, class B> constexpr bool weir_same_type = same<plain<A>, plain<B>>;

template <int Bytes> struct integers;
template <> struct integers<1> { typedef schar with_sign; typedef uchar without; };
template <> struct integers<2> { typedef short with_sign; typedef ushort without; };
template <> struct integers<4> { typedef int with_sign; typedef uint without; };
template <> struct integers<8> { typedef long long with_sign; typedef ulong without; };
template <class T> using signed_as = typename integers<sizeof(T)>::with_sign;
template <class T> using unsigned_as = typename integers<sizeof(T)>::without;

// I counts the lanes from 0, so that an operation on all of them is one pack expansion.
template <class T, int... I> struct vec;

template <class T, int N> struct sized_of;
template <class T> struct sized_of<T, 1> { typedef T type; };
template <class T> struct sized_of<T, 2> { typedef vec<T, 0, 1> type; };
template <class T> struct sized_of<T, 3> { typedef vec<T, 0, 1, 2> type; };
template <class T> struct sized_of<T, 4> { typedef vec<T, 0, 1, 2, 3> type; };
template <class T> struct sized_of<T, 8> { typedef vec<T, 0, 1, 2, 3, 4, 5, 6, 7> type; };
template <class T> struct sized_of<T, 16> { typedef vec<T, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15> type; };
template <class T, int N> using sized = typename sized_of<T, N>::type;

template <class T> struct shape { typedef T element; static constexpr int width = 1; };
template <class T, int... I> struct shape<vec<T, I...>> { typedef T element; static constexpr int width = sizeof...(I); };
template <class V> using element_of = typename shape<plain<V>>::element;
template <class V> constexpr int width_of = shape<plain<V>>::width;

template <class T> concept scalar = width_of<T> == 1;
template <class T> concept vector = width_of<T> > 1;
template <class T> concept floating = same<T, float> || same<T, double>;
template <class T> concept integer = scalar<T> && !floating<T>;

// Lane i of a vector, or a scalar as it is.
template <scalar T> constexpr T lane(T value, int) { return value; }
template <class T, int... I> constexpr T lane(const vec<T, I...> &v, int i) { return v[i]; }

// The vector, or scalar, whose lane i is at(i).
template <class T, int... I, class F> constexpr vec<T, I...> fill_lanes(vec<T, I...> *, F at) { return {T(at(I))...}; }
template <scalar T, class F> constexpr T fill_lanes(T *, F at) { return T(at(0)); }
template <class V, class F> constexpr V generate(F at) { return fill_lanes((V *)0, at); }

// A swizzle says how many lanes it takes of n, and which is its i-th.
template <int... J> struct these_lanes {
  static constexpr int count(int) { return sizeof...(J); }
  static constexpr int at(int, int i) { int k = 0; return ((k++ == i ? J : 0) + ...); }
  static constexpr bool fits(int n) { return ((J < n) && ...); }
};
template <int First, int Halves, int Step> struct half_of_lanes {
  static constexpr int count(int n) { return (n + 1) / 2; }
  static constexpr int at(int n, int i) { return First + Halves * count(n) + Step * i; }
  static constexpr bool fits(int n) { return n > 1; }
};
typedef half_of_lanes<0, 0, 1> lo_lanes;
typedef half_of_lanes<0, 1, 1> hi_lanes;
typedef half_of_lanes<0, 0, 2> even_lanes;
typedef half_of_lanes<1, 0, 2> odd_lanes;
template <class A, class B> struct lanes_of {
  static constexpr int count(int n) { return B::count(A::count(n)); }
  static constexpr int at(int n, int i) { return A::at(n, B::at(A::count(n), i)); }
  static constexpr bool fits(int n) { return A::fits(n) && B::fits(A::count(n)); }
};

#define EACH_ARITHMETIC(X) X(+) X(-) X(*) X(/) X(%) X(&) X(|) X(^)

// Several lanes of a vector, to be assigned to.
template <class V, class Swizzle> struct lanes_in {
  static constexpr int n = width_of<V>;
  typedef sized<element_of<V>, Swizzle::count(n)> value;
  V &whole;

  value operator=(value given) {
#pragma unroll
    for (int i = 0; i < width_of<value>; i++) whole[Swizzle::at(n, i)] = given[i];
    return given;
  }
#define UPDATE(op) value operator op##=(value other) { return *this = whole.template pick<Swizzle>() op other; }
  EACH_ARITHMETIC(UPDATE) UPDATE(<<) UPDATE(>>)
#undef UPDATE
  value operator++() { return *this += 1; }
  value operator--() { return *this -= 1; }
  value operator++(int) { return (*this += 1) - 1; }
  value operator--(int) { return (*this -= 1) + 1; }
};

// Three lanes take the room of four. A union with an array would need an unnamed struct, which NVRTC 12.6 lacks.
template <class T, int N> struct storage {
  T x, y, z, w, rest[N - 4];
  constexpr const T &named(int i) const { return i == 0 ? x : i == 1 ? y : i == 2 ? z : i == 3 ? w : rest[i - 4]; }
};
template <class T> struct storage<T, 4> {
  T x, y, z, w;
  constexpr const T &named(int i) const { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
};
template <class T> struct storage<T, 2> {
  T x, y;
  constexpr const T &named(int i) const { return i == 0 ? x : y; }
};
template <class T, int N> using storage_for = storage<T, N == 3 ? 4 : N>;

// A bool that is assigned to what may be a vector.
struct truth {
  bool holds;
  constexpr operator bool() const { return holds; }
};

template <class T, int... I> struct alignas(sizeof(storage_for<T, sizeof...(I)>)) vec : storage_for<T, sizeof...(I)> {
  static constexpr int n = sizeof...(I);
  typedef storage_for<T, n> base;
  // A comparison gives -1 in each lane where it holds.
  typedef vec<signed_as<T>, I...> mask;

  vec() = default;
  constexpr vec(T all) : base{((void)I, all)...} {}
  // True is -1 in every lane. Only a cast gets here, since to C++ a comparison is a bool too, and to OpenCL C an int.
  template <class B> requires same<B, bool> explicit constexpr vec(B all) : vec(T(-all)) {}
  constexpr vec(truth all) : vec(all.holds) {}
  template <scalar... A> requires(sizeof...(A) == n) constexpr vec(A... each) : base{T(each)...} {}

  constexpr const T &operator[](int i) const { return __builtin_is_constant_evaluated() ? this->named(i) : ((const T *)this)[i]; }
  constexpr T &operator[](int i) { return __builtin_is_constant_evaluated() ? const_cast<T &>(this->named(i)) : ((T *)this)[i]; }

  // What is picked is constant, so that an assignment to it fails to build instead of doing nothing.
  template <class S> requires(S::fits(n) && S::count(n) > 1) constexpr const sized<T, S::count(n)> pick() const {
    return generate<sized<T, S::count(n)>>([this](int i) { return (*this)[S::at(n, i)]; });
  }
  template <class S> requires(S::fits(n) && S::count(n) == 1) constexpr const T &pick() const { return (*this)[S::at(n, 0)]; }
  template <class S> requires(S::fits(n) && S::count(n) == 1) constexpr T &pick() { return (*this)[S::at(n, 0)]; }
  template <class S> requires(S::fits(n) && S::count(n) > 1) lanes_in<vec, S> part() { return {*this}; }
  template <class S> requires(S::fits(n) && S::count(n) == 1) T &part() { return pick<S>(); }
  template <class S> constexpr decltype(auto) part() const { return pick<S>(); }

#define ARITHMETIC(op)                                                                  \
  friend constexpr vec operator op(vec a, vec b) { return {T(a[I] op b[I])...}; } \
  constexpr vec &operator op##=(vec b) { return *this = *this op b; }
#define SHIFT(op)                                                                                               \
  friend constexpr vec operator op(vec a, vec b) { return {T(a[I] op(b[I] & (8 * sizeof(T) - 1)))...}; } \
  template <class U> friend constexpr vec operator op(vec a, vec<U, I...> b) { return a op vec(b[I]...); }    \
  constexpr vec &operator op##=(vec b) { return *this = *this op b; }
#define COMPARISON(op) friend constexpr mask operator op(vec a, vec b) { return {-(a[I] op b[I])...}; }
  EACH_ARITHMETIC(ARITHMETIC) SHIFT(<<) SHIFT(>>)
  COMPARISON(==) COMPARISON(!=) COMPARISON(<) COMPARISON(>) COMPARISON(<=) COMPARISON(>=) COMPARISON(&&) COMPARISON(||)
#undef ARITHMETIC
#undef SHIFT
#undef COMPARISON

  constexpr vec operator+() const { return *this; }
  constexpr vec operator-() const { return {T(-(*this)[I])...}; }
  constexpr vec operator~() const { return {T(~(*this)[I])...}; }
  constexpr mask operator!() const { return {-!(*this)[I]...}; }
  vec &operator++() { return *this += 1; }
  vec &operator--() { return *this -= 1; }
  vec operator++(int) { return ++*this - 1; }
  vec operator--(int) { return --*this + 1; }
};
#undef EACH_ARITHMETIC

#define WIDTHS(name, T)                                                     \
  typedef sized<T, 2> name##2; typedef sized<T, 3> name##3; typedef sized<T, 4> name##4; \
  typedef sized<T, 8> name##8; typedef sized<T, 16> name##16;
WIDTHS(char, schar) WIDTHS(uchar, uchar) WIDTHS(short, short) WIDTHS(ushort, ushort) WIDTHS(int, int) WIDTHS(uint, uint)
WIDTHS(long, long long) WIDTHS(ulong, ulong) WIDTHS(float, float) WIDTHS(double, double)
#undef WIDTHS
