// Hints to the last-level cache. Follows complex.cl. OpenCL C cannot say them, so only NVIDIA's compiler gets any.

#if defined(__NV_CL_C_VERSION)
// The work-items of a group share the fetching of `count` numbers.
INLINE void prefetch_tile(__global const real2 *tile, const uint count, const uint group_size) {
  const uint cache_line = 128 / sizeof(real2);
#pragma unroll
  for (uint first = 0; first < count; first += group_size * cache_line) {
    const uint at = first + (uint)get_local_id(0) * cache_line;
    if (first + group_size * cache_line <= count || at < count) asm volatile("prefetch.global.L2 [%0];" ::"l"(tile + at));
  }
}
#else
#define prefetch_tile(tile, count, group_size)
#endif

// What these touch is the first to leave the cache.
#if defined(__NV_CL_C_VERSION) && LANES == 1
INLINE cx load_streaming(__global const real2 *from) {
  real re, im;
#if DOUBLE
  asm volatile("ld.global.cs.v2.f64 {%0, %1}, [%2];" : "=d"(re), "=d"(im) : "l"(from));
#else
  asm volatile("ld.global.cs.v2.f32 {%0, %1}, [%2];" : "=f"(re), "=f"(im) : "l"(from));
#endif
  return make(re, im);
}

INLINE void store_streaming(__global real2 *to, cx z) {
#if DOUBLE
  asm volatile("st.global.cs.v2.f64 [%0], {%1, %2};" ::"l"(to), "d"(z.re), "d"(z.im));
#else
  asm volatile("st.global.cs.v2.f32 [%0], {%1, %2};" ::"l"(to), "f"(z.re), "f"(z.im));
#endif
}
#else
#define load_streaming load_adjacent
#define store_streaming store_adjacent
#endif
