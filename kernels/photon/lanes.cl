// One photon in each of LANES vector lanes. A condition is a `mask`, which is -1 for true in a vector and 1 in a
// scalar, so masks are only ever combined and given to select and ANY, never added.
//
// LANES  1, 4, 8 or 16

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
#define ANY(condition) any(condition)
#define GATHER(array) WIDE(vload)(0, array)
#define SPLIT(value, array) WIDE(vstore)(value, 0, array)
#endif

typedef WIDE(float) floats;
typedef WIDE(int) ints;
typedef WIDE(uint) uints;
typedef WIDE(ulong) ulongs;
typedef ints mask;

#define FLOATS(value) ((floats)(value))
#define INTS(value) ((ints)(value))
#define EACH_LANE(lane) _Pragma("unroll") for (int lane = 0; lane < LANES; lane++)

// Sets the target in the lanes where the condition holds.
#define SET(target, value, condition) target = select(target, value, condition)
