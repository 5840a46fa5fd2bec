// Goes before a program that is launched with a global offset, which CUDA lacks. The host sets it for each launch.

__constant__ ulong weir_offset[3];

inline size_t weir_global_offset(uint axis) { return axis < 3 ? weir_offset[axis] : 0; }
inline size_t weir_global_id(uint axis) { return get_global_id(axis) + weir_global_offset(axis); }

#define get_global_offset weir_global_offset
#define get_global_id weir_global_id
