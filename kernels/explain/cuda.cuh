// Instrumentation for CUDA C++. No signature changes, since overloads, templates and host code depend on them: the log is
// a variable of the module, and a thread's state lies in its own part of that.

#define WEIR_WORDS unsigned *
#define WEIR_INLINE static __device__ __forceinline__
#define WEIR_OUTLINE static __device__ __noinline__
#define WEIR_DECLARE __device__

#include "log.h"

__device__ unsigned weir_log[WEIR_LOG_WORDS];

WEIR_INLINE unsigned *weir_own_item() {
  return weir_item_of(weir_log, (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x,
                      (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x);
}

WEIR_OUTLINE void weir_mark(unsigned site, unsigned low, unsigned high) {
  if (unsigned *item = weir_own_item()) weir_record(weir_log, item, site, 0, item[WEIR_OWN_TURN], low, high);
}

WEIR_OUTLINE void weir_note(unsigned site, const volatile void *given, unsigned shape) {
  const void *pointer = (const void *)given;
  const unsigned space = weir_own_item() ? WEIR_CUDA_SPACE(pointer) : 0;
  if (space) weir_mark(site, (unsigned)(size_t)pointer, WEIR_HIGH((size_t)pointer, space, shape));
}

// A loop or a call. Its destructor runs however that is left.
struct weir_scope {
  unsigned *item, outer;
  __device__ weir_scope(unsigned site, bool isLoop = false) : item(weir_own_item()), outer(item ? item[WEIR_OWN_TURN] : 0) {
    if (item) item[WEIR_OWN_TURN] = weir_inner(outer, site) - isLoop;
  }
  __device__ ~weir_scope() {
    if (item) item[WEIR_OWN_TURN] = outer;
  }
  __device__ void turn(unsigned site) {
    if (item) weir_mark(site, outer, 0), item[WEIR_OWN_TURN]++;
  }
};

WEIR_OUTLINE void weir_arm(unsigned site) {
  if (unsigned *item = weir_own_item()) weir_mark(site, item[WEIR_OWN_TURN], 0);
}

// Only an lvalue lies in memory, and naming an array reads nothing.
template <class T> struct weir_memory { enum { bytes = 0 }; };
template <class T> struct weir_memory<T &> { enum { bytes = sizeof(T) }; };
template <class T, size_t N> struct weir_memory<T (&)[N]> { enum { bytes = 0 }; };

template <class T> WEIR_INLINE T weir_touch(unsigned site, T &&value, unsigned alignment) {
  if (weir_memory<T>::bytes > 0)
    weir_note(site, &reinterpret_cast<const volatile char &>(value), WEIR_SHAPE(weir_memory<T>::bytes, alignment));
  return static_cast<T &&>(value);
}

template <class T> WEIR_INLINE T *weir_through(unsigned site, T *pointer, unsigned shape) {
  weir_note(site, pointer, shape);
  return pointer;
}

// A kernel's parameter may be anything.
template <class T> WEIR_INLINE void weir_region(unsigned site, T *pointer, int) { weir_note(site, (const volatile void *)pointer, 0); }
template <class T> WEIR_INLINE void weir_region(unsigned, const T &, long) {}

template <class T> struct weir_plain { typedef T type; };
template <class T> struct weir_plain<T &> { typedef T type; };
template <class T> struct weir_plain<T &&> { typedef T type; };
WEIR_LANES_OF(void, 0)
WEIR_LANES_OF(float, 1)
WEIR_LANES_OF(double, 1 << WEIR_DOUBLE_SHIFT)
#define WEIR_LANES(value) (unsigned)(sizeof *weir_lanes((typename weir_plain<decltype(value)>::type *)0) - 1)

#define WEIR_MARK(site, low, high) weir_mark(site, low, high)
#define WEIR_ARM(site) weir_arm(site)
#define WEIR_LOOP(site) weir_scope weir_loop(site, true)
#define WEIR_TURN(site) weir_loop.turn(site)
#define WEIR_POINTER(site, plain, pointer, shape) weir_through(site, pointer, shape)
#define WEIR_VALUE(site, plain, value, whole) weir_touch(site, value, __alignof__(typename weir_plain<decltype(whole)>::type))
#define WEIR_REGION(site, pointer) weir_region(site, pointer, 0)
