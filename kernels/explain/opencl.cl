// Instrumentation for OpenCL C. Version 1.2 has no variables at file scope, so every function is handed the state.

#define WEIR_WORDS __global unsigned *
#if __OPENCL_C_VERSION__ >= 120
#define WEIR_INLINE static inline __attribute__((always_inline))
#define WEIR_OUTLINE static __attribute__((noinline))
#else
#define WEIR_INLINE __attribute__((always_inline))
#define WEIR_OUTLINE __attribute__((noinline))
#endif
#define WEIR_DECLARE __attribute__((overloadable))

#include "log.h"

typedef struct {
  __global unsigned *words;
  __global unsigned *item;
  unsigned turn;
  unsigned caller;
} weir_state;

WEIR_INLINE weir_state weir_start(WEIR_WORDS words) {
  const unsigned group = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
  const unsigned member = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  const weir_state state = {words, weir_item_of(words, group, member), 0, 0};
  return state;
}

WEIR_INLINE weir_state weir_enter(weir_state state, unsigned site, unsigned caller) {
  state.turn = weir_inner(state.turn, site);
  if (caller) state.caller = caller;
  return state;
}

// A test in line is faster than a call, but PoCL takes minutes to compile a kernel with many branches and many barriers.
#if WEIR_IS_LARGE
WEIR_OUTLINE
#else
WEIR_INLINE
#endif
void weir_record_if(WEIR_WORDS words, WEIR_WORDS item, unsigned site, unsigned caller, unsigned turn, unsigned low, unsigned high) {
  if (item) weir_record(words, item, site, caller, turn, low, high);
}

WEIR_INLINE void weir_mark(weir_state state, unsigned site, unsigned low, unsigned high) {
  weir_record_if(state.words, state.item, site, state.caller, state.turn, low, high);
}

// Records an access, and gives its pointer back.
#define WEIR_NOTE_IN(qualifier, space)                                                                              \
  WEIR_INLINE WEIR_DECLARE qualifier void *weir_note(weir_state state, unsigned site,                               \
                                                     const volatile qualifier void *pointer, unsigned shape) {      \
    if (space) weir_mark(state, site, (unsigned)(size_t)pointer, WEIR_HIGH((ulong)(size_t)pointer, space, shape));  \
    return (qualifier void *)pointer;                                                                               \
  }

#ifdef WEIR_CUDA
WEIR_NOTE_IN(__global, WEIR_CUDA_SPACE((const void *)pointer))
#else
WEIR_NOTE_IN(__global, WEIR_GLOBAL)
WEIR_NOTE_IN(__local, WEIR_LOCAL)
WEIR_NOTE_IN(__constant, WEIR_CONSTANT)
#if __OPENCL_C_VERSION__ == 200 || (__OPENCL_C_VERSION__ > 200 && defined(__opencl_c_generic_address_space))
WEIR_NOTE_IN(__private, 0)
WEIR_NOTE_IN(, to_global((void *)pointer) ? WEIR_GLOBAL : to_local((void *)pointer) ? WEIR_LOCAL : 0)
#else
WEIR_NOTE_IN(, 0)
#endif
#endif

#define WEIR_WIDTHS(type, one) \
  WEIR_LANES_OF(type, one) WEIR_LANES_OF(type##2, 2 * one) WEIR_LANES_OF(type##3, 3 * one) \
  WEIR_LANES_OF(type##4, 4 * one) WEIR_LANES_OF(type##8, 8 * one) WEIR_LANES_OF(type##16, 16 * one)
WEIR_LANES_OF(void, 0)
WEIR_WIDTHS(float, 1)
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
WEIR_WIDTHS(double, (1 << WEIR_DOUBLE_SHIFT))
#endif
// The comma takes an address space off the type.
#define WEIR_LANES(value) (unsigned)(sizeof *weir_lanes((__typeof__(((void)0, value)) *)0) - 1)

#define WEIR_MARK(site, low, high) weir_mark(weir_now, site, low, high)
#define WEIR_ARM(site) WEIR_MARK(site, weir_now.turn, 0)
#define WEIR_LOOP(site) const weir_state weir_outer = weir_now; weir_state weir_now = weir_enter(weir_outer, site, 0); weir_now.turn--
#define WEIR_TURN(site) (WEIR_MARK(site, weir_outer.turn, 0), weir_now.turn++)
// `plain` is the same expression without instrumentation, and is never evaluated.
#define WEIR_POINTER(site, plain, pointer, shape) ((__typeof__(plain + 0))weir_note(weir_now, site, pointer, shape))
#define WEIR_VALUE(site, plain, value, whole) \
  (*(__typeof__(&plain))weir_note(weir_now, site, &value, WEIR_SHAPE(sizeof plain, __alignof__ whole)))
#define WEIR_REGION(site, pointer) weir_note(weir_now, site, pointer, 0)
