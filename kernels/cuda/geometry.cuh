// OpenCL C's geometric functions.

template <floating T> T dot(T a, T b) { return a * b; }
template <class T, int... I> T dot(vec<T, I...> a, plain<vec<T, I...>> b) { return (... + (a[I] * b[I])); }
template <vector V> V cross(V a, V b) {
  return generate<V>([&](int i) { return i == 3 ? 0 : a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]; });
}

// A sum of squares may overflow, or lose bits to underflow, although its root would not. Such a vector is scaled first.
// Fast math promises that there is none.
template <class T> bool is_out_of_range(T squares) {
  return !WEIR_FAST_MATH && !(squares >= T(same<T, float> ? 0x1p-100 : 0x1p-960) && squares < weir_infinity);
}
template <class T> T scale_for(T squares, int power = 1) {
  return (squares < 1) == (power > 0) ? T(same<T, float> ? 0x1p100 : 0x1p600) : T(same<T, float> ? 0x1p-100 : 0x1p-600);
}

template <scalar T> auto length(T x) { return fabs(x); }
template <class T, int... I> T length(vec<T, I...> v) {
  const T squares = dot(v, v);
  if (!is_out_of_range(squares)) return sqrt(squares);
  v *= scale_for(squares);
  return sqrt(dot(v, v)) * scale_for(squares, -1);
}
template <class V> auto distance(V a, plain<V> b) { return length(a - b); }

template <scalar T> auto normalize(T x) { return x != x ? x : sign(x); }
template <class T, int... I> vec<T, I...> normalize(vec<T, I...> v) {
  const T squares = dot(v, v);
  if (!is_out_of_range(squares)) return squares == 0 ? v : v * rsqrt(squares);
  const T scale = scale_for(squares), scaled = dot(v * scale, v * scale);
  // Infinite lanes share the length.
  if (::isinf(scaled)) return vec<T, I...>{copysign(T(isinf(v[I])), v[I])...} * rsqrt(T((isinf(v[I]) + ...)));
  // In this order, a small lane beside a huge one keeps its bits.
  return scaled == 0 ? v : scale < 1 ? v * rsqrt(scaled) * scale : v * scale * rsqrt(scaled);
}

template <class V> auto fast_length(V v) { return native_sqrt(dot(v, v)); }
template <class V> auto fast_distance(V a, plain<V> b) { return fast_length(a - b); }
template <class V> V fast_normalize(V v) { return dot(v, v) == 0 ? v : v * native_rsqrt(dot(v, v)); }
