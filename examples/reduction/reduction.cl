// Each work-group sums WG * ITEMS values; one more group sums their totals. WG is a power of two.

float group_total(float mine, __local float *scratch) {
  const int id = get_local_id(0);
  scratch[id] = mine;
  for (int reach = WG / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < reach) scratch[id] += scratch[id + reach];
  }
  return scratch[id];
}

__kernel void partial_sums(__global const float *values, __global float *sums, __local float *scratch, int count) {
  float mine = 0;
  for (int at = get_global_id(0); at < count; at += get_global_size(0)) mine += values[at];
  const float total = group_total(mine, scratch);
  if (get_local_id(0) == 0) sums[get_group_id(0)] = total;
}
