#define RUN (4 * GROUP)
#define LONGEST_RUN 12000

__kernel void reverse(__global const float *restrict a, __global float *restrict b) {
  __local float staged[LONGEST_RUN]; // FLAW: low-occupancy
  const int id = get_local_id(0), first = get_group_id(0) * RUN;
  for (int k = 0; k < RUN; k += GROUP) staged[k + id] = a[first + k + id];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = 0; k < RUN; k += GROUP) b[first + k + id] = staged[RUN - 1 - k - id];
}
