// Sums are 64-bit integers. A float stops growing after some 10^7 additions, and the source's voxel gets 10^9.
//
// OWN_SUMS  1 where each work-item has a copy of the sums to itself

#if OWN_SUMS
INLINE void add_to(__global ulong *sum, ulong amount) { *sum += amount; }
#elif defined(__NV_CL_C_VERSION)
// Unlike atom_add, this never waits for the old value.
INLINE void add_to(__global ulong *sum, ulong amount) {
  asm volatile("red.global.add.u64 [%0], %1;" ::"l"(sum), "l"(amount));
}
#elif defined(cl_khr_int64_base_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
INLINE void add_to(__global ulong *sum, ulong amount) { atom_add(sum, amount); }
#else
// Whoever makes the low half wrap carries into the high one.
INLINE void add_to(__global ulong *sum, ulong amount) {
  __global uint *halves = (__global uint *)sum;
  uint low = (uint)amount;
  uint high = (uint)(amount >> 32) + (atomic_add(halves, low) > ~low);
  if (high) atomic_add(halves + 1, high);
}
#endif

// A signed conversion is one instruction on x86, and an unsigned one is several.
INLINE ulong rounded(float amount) { return (ulong)(long)(amount + 0.5f); }

__kernel void clear(__global ulong *sums) { sums[get_global_id(0)] = 0; }

__kernel void add_copies(__global ulong *total, __global const ulong *sums, uint copies) {
  ulong sum = 0;
  for (uint copy = 0; copy < copies; copy++) sum += sums[copy * get_global_size(0) + get_global_id(0)];
  total[get_global_id(0)] = sum;
}
