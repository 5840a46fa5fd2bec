__kernel void add_up(__global const uint *restrict counts, __global uint *total) {
  const int id = get_local_id(0), first = get_group_id(0) * GROUP * EACH + id;
  uint sum = 0;
  for (int k = 0; k < EACH; k++) sum += counts[first + k * GROUP];
  atomic_add(total, sum); // FLAW: atomic-contention
}
