// The element-wise operations. One of COPY, SCALE, ADD, TRIAD and AXPY is defined.

#if defined(COPY)
#define APPLY(a, b) (a)
#elif defined(SCALE)
#define APPLY(a, b) (s * (a))
#elif defined(ADD)
#define APPLY(a, b) ((a) + (b))
#elif defined(TRIAD)
#define APPLY(a, b) ((a) + s * (b))
#elif defined(AXPY)
#define APPLY(a, b) (s * (a) + (b))
#endif

#if defined(COPY) || defined(SCALE)
#define ARRAYS SOURCE a, TARGET c
#elif defined(AXPY) && BUFFERS
#define ARRAYS SOURCE a, TARGET b
#define c b
#else
#define ARRAYS SOURCE a, SOURCE b, TARGET c
#endif

#if ADJACENT || ITEMS > 16
#define MAP_ALL_ITEMS \
  for (int k = 0; k < ITEMS; k++) STORE(c, k, APPLY(LOAD(a, k), LOAD(b, k)))
#else
// Every load starts before the first store waits for one.
#define MAP_ALL_ITEMS                                                                           \
  element results[ITEMS];                                                                       \
  _Pragma("unroll") for (int k = 0; k < ITEMS; k++) results[k] = APPLY(LOAD(a, k), LOAD(b, k)); \
  _Pragma("unroll") for (int k = 0; k < ITEMS; k++) STORE(c, k, results[k])
#endif

// For a launch that fits n exactly. Without a bounds test, a CPU runtime can vectorise across work-items.
__kernel void map_exact(ARRAYS, real s, ulong n) {
  MAP_ALL_ITEMS;
}

__kernel void map(ARRAYS, real s, ulong n) {
  const size_t whole = WHOLE_ELEMENTS(n);

  if (position(ITEMS - 1) < whole) {
    MAP_ALL_ITEMS;
    return;
  }

  for (int k = 0; k < ITEMS; k++) {
    if (position(k) < whole) STORE(c, k, APPLY(LOAD(a, k), LOAD(b, k)));
#if BUFFERS && WIDTH > 1
    if (position(k) == whole)
      for (size_t i = whole * WIDTH; i < n; i++) SCALARS(c)[i] = APPLY(SCALARS(a)[i], SCALARS(b)[i]);
#endif
  }
}
