// Elements in buffers of exactly n scalars. The last n % WIDTH scalars are handled one by one.
//
// VLOADN     1 uses vloadn and vstoren, 0 a vector pointer
// STREAMING  1 stores past the cache

#define BUFFERS 1
#define WHOLE_ELEMENTS(n) ((n) / WIDTH)

#if VLOADN && WIDTH > 1
#define SOURCE __global const real *restrict
#define TARGET __global real *restrict
#define LOAD(array, k) PASTE(vload, WIDTH)(position(k), array)
#define STORE(array, k, value) PASTE(vstore, WIDTH)(value, position(k), array)
#else
#define SOURCE __global const element *restrict
#define TARGET __global element *restrict
#define LOAD(array, k) array[position(k)]
#define STORE(array, k, value) put(array + position(k), value)

#ifndef __has_builtin
#define __has_builtin(name) 0
#endif

static inline void put(__global element *address, element value) {
#if !STREAMING
  *address = value;
#elif defined(__NV_CL_C_VERSION)
  // NVIDIA's compiler drops the non-temporal hint, so this names the instruction.
#if WIDTH << DOUBLE == 1
  asm volatile("st.global.cs.b32 [%0], %1;" ::"l"(address), "r"(as_uint(value)));
#elif WIDTH << DOUBLE == 2
  asm volatile("st.global.cs.b64 [%0], %1;" ::"l"(address), "l"(as_ulong(value)));
#else
  union {
    element whole;
    uint4 parts[sizeof(element) / 16];
  } bits = {value};
#pragma unroll
  for (int i = 0; i < sizeof(element) / 16; i++) {
    uint4 part = bits.parts[i];
    asm volatile("st.global.cs.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"((__global uint4 *)address + i), "r"(part.x),
                 "r"(part.y), "r"(part.z), "r"(part.w));
  }
#endif
#elif __has_builtin(__builtin_nontemporal_store)
  __builtin_nontemporal_store(value, address);
#else
#error unsupported: This compiler has no non-temporal stores.
#endif
}
#endif

#define SCALARS(array) ((__global real *)(array))
