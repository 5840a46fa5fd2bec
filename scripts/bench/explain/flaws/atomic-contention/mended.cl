__kernel void add_up(__global const uint *restrict counts, __global uint *total) {
  __local uint sums[GROUP];
  const int id = get_local_id(0), first = get_group_id(0) * GROUP * EACH + id;
  uint sum = 0;
  for (int k = 0; k < EACH; k++) sum += counts[first + k * GROUP];
  sums[id] = sum;
  for (int reach = GROUP / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < reach) sums[id] += sums[id + reach];
  }
  if (id == 0) atomic_add(total, sums[0]);
}
