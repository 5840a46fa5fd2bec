// Work-items, their memory and their atomics. A work-group is a block, and a launch has under 2^32 items a side.

#define ALONG(v, beyond) (axis == 0 ? ::v.x : axis == 1 ? ::v.y : axis == 2 ? ::v.z : beyond)
inline size_t get_local_id(uint axis) { return ALONG(threadIdx, 0); }
inline size_t get_local_size(uint axis) { return ALONG(blockDim, 1); }
inline size_t get_group_id(uint axis) { return ALONG(blockIdx, 0); }
inline size_t get_num_groups(uint axis) { return ALONG(gridDim, 1); }
inline size_t get_global_id(uint axis) { return ALONG(blockIdx, 0) * ALONG(blockDim, 1) + ALONG(threadIdx, 0); }
inline size_t get_global_size(uint axis) { return ALONG(gridDim, 1) * ALONG(blockDim, 1); }
inline size_t get_global_offset(uint) { return 0; }
#undef ALONG

// For reqd_work_group_size, which the launch enforces.
inline void weir_assume_group(uint x, uint y, uint z) {
  __builtin_assume(::blockDim.x == x);
  __builtin_assume(::blockDim.y == y);
  __builtin_assume(::blockDim.z == z);
  __builtin_assume(::threadIdx.x < x);
  __builtin_assume(::threadIdx.y < y);
  __builtin_assume(::threadIdx.z < z);
}

typedef uint cl_mem_fence_flags;
inline void barrier(cl_mem_fence_flags) { __syncthreads(); }
inline void work_group_barrier(cl_mem_fence_flags) { __syncthreads(); }
inline void mem_fence(cl_mem_fence_flags) { __threadfence_block(); }
inline void read_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }
inline void write_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }

// The group copies at once, and waiting is a barrier.
typedef int event_t;
template <class T> void copy_in_group(T *to, size_t to_stride, const T *from, size_t from_stride, size_t count) {
  const uint first = (::threadIdx.z * ::blockDim.y + ::threadIdx.y) * ::blockDim.x + ::threadIdx.x;
  for (size_t i = first; i < count; i += ::blockDim.x * ::blockDim.y * ::blockDim.z) to[i * to_stride] = from[i * from_stride];
}
template <class T> event_t async_work_group_copy(T *to, const T *from, size_t count, event_t event) {
  return copy_in_group(to, 1, from, 1, count), event;
}
// The stride is that of the side in global memory.
template <class T> event_t async_work_group_strided_copy(T *to, const T *from, size_t count, size_t stride, event_t event) {
  const bool gathers = __isShared(to);
  return copy_in_group(to, gathers ? 1 : stride, from, gathers ? stride : 1, count), event;
}
inline void wait_group_events(int, event_t *) { __syncthreads(); }
template <class T> void prefetch(const T *, size_t) {}

// CUDA has signed 64-bit atomics only where the sign matters.
#define ATOMIC(name, type, parameters, ...) \
  template <type T> T atomic_##name parameters { return __VA_ARGS__; } \
  template <class T, class... A> plain<T> atom_##name(T *p, A... a) { return atomic_##name(p, a...); }
#define ON_BITS(name, type, function) \
  ATOMIC(name, type, (volatile T * p, plain<T> value), reinterpret<T>(function((unsigned_as<T> *)p, reinterpret<unsigned_as<T>>(value))))
ON_BITS(add, integer, atomicAdd)
ON_BITS(and, integer, atomicAnd)
ON_BITS(or, integer, atomicOr)
ON_BITS(xor, integer, atomicXor)
ON_BITS(xchg, scalar, atomicExch)
ATOMIC(sub, integer, (volatile T * p, plain<T> value), atomic_add(p, -value))
ATOMIC(min, integer, (volatile T * p, plain<T> value), atomicMin((T *)p, value))
ATOMIC(max, integer, (volatile T * p, plain<T> value), atomicMax((T *)p, value))
ATOMIC(inc, integer, (volatile T * p), atomic_add(p, 1))
ATOMIC(dec, integer, (volatile T * p), atomic_sub(p, 1))
ATOMIC(cmpxchg, integer, (volatile T * p, plain<T> expected, plain<T> value),
       atomicCAS((unsigned_as<T> *)p, unsigned_as<T>(expected), unsigned_as<T>(value)))
#undef ON_BITS
#undef ATOMIC

// A format that is no literal is of OpenCL C's own char.
using ::printf;
template <class... A> int printf(const schar *format, A... values) { return ::printf((const char *)format, values...); }
