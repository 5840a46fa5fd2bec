// One photon in each of LANES vector lanes. A condition is a `mask`, which is -1 for true in a vector and 1 in a
// scalar, so masks are only ever combined and given to select and ANY, never added.
//
// LANES  1, 4, 8 or 16

// Wide vectors are only passed to inlined functions, so their calling convention does not matter.
#ifdef __has_warning
#if __has_warning("-Wpsabi")
#pragma clang diagnostic ignored "-Wpsabi"
#endif
#endif

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)
#define INLINE static inline __attribute__((always_inline))

#if LANES == 1
#define WIDE(name) name
#define ANY(condition) (condition)
#define GATHER(array) array[0]
#define SPLIT(value, array) array[0] = value
#else
#define WIDE(name) PASTE(name, LANES)
#define ANY(condition) WIDE(any_of)(condition)
#define GATHER(array) WIDE(vload)(0, array)
#define SPLIT(value, array) WIDE(vstore)(value, 0, array)
#endif

// PoCL's any() branches on the lanes in pairs.
INLINE int any_of4(int4 m) { return (m.x | m.y | m.z | m.w) < 0; }
INLINE int any_of8(int8 m) { return any_of4(m.lo | m.hi); }
INLINE int any_of16(int16 m) { return any_of8(m.lo | m.hi); }

typedef WIDE(float) floats;
typedef WIDE(int) ints;
typedef WIDE(uint) uints;
typedef WIDE(ulong) ulongs;
typedef ints mask;

#define FLOATS(value) ((floats)(value))
#define INTS(value) ((ints)(value))
#define EACH_LANE(lane) _Pragma("unroll") for (int lane = 0; lane < LANES; lane++)

// For what some lane of a packet nearly always needs, so that asking would cost more than it saves.
#define PERHAPS(condition) (LANES > 1 || ANY(condition))

// Sets the target in the lanes where the condition holds.
#define SET(target, value, condition) target = select(target, value, condition)
