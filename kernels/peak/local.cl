// Each work-group copies one tile to local memory and adds it up many times over.
//
// SPAN    elements in each quarter of the tile, a power of two
// ROUNDS  times that a work-item reads one element from each quarter
//
// `stride` is the group's size. As an argument, it hides from the compiler which reads repeat.

__kernel void read_local(__global const element *restrict data, __global uint *restrict sums, uint tiles, uint stride) {
  __local element tile[4 * SPAN];
  __global const element *source = data + ((uint)get_group_id(0) % tiles) * 4 * SPAN;
  for (uint i = get_local_id(0); i < 4 * SPAN; i += get_local_size(0)) tile[i] = source[i];
  barrier(CLK_LOCAL_MEM_FENCE);

  uint at = get_local_id(0) % SPAN;
  element low = tile[at] + tile[at + SPAN], high = tile[at + 2 * SPAN] + tile[at + 3 * SPAN];
#pragma unroll 4
  for (int turn = 1; turn < ROUNDS; turn++) {
    at = (at + stride) % SPAN;
    low += tile[at] + tile[at + SPAN];
    high += tile[at + 2 * SPAN] + tile[at + 3 * SPAN];
  }
  low += high;
  sums[get_global_id(0)] = SUM(uint, low);
}
