// Each work-group adds up one tile of a buffer. With more groups than tiles, the buffer is read again.
//
// STREAMS  parts of the tile that are read side by side, so that several loads are in flight
// READS    elements that a work-item reads from each part

__kernel void read_buffer(__global const element *restrict data, __global uint *restrict sums, uint tiles) {
  const size_t size = get_local_size(0);
  __global const element *at = data + ((uint)get_group_id(0) % tiles) * size * STREAMS * READS + get_local_id(0);
  element parts[STREAMS];
#pragma unroll
  for (int s = 0; s < STREAMS; s++) parts[s] = at[s * READS * size];
  // Unrolled, this loop lost up to half its speed at width 16 on an H200.
#pragma unroll 1
  for (int k = 1; k < READS; k++) {
#pragma unroll
    for (int s = 0; s < STREAMS; s++) parts[s] += at[(s * READS + k) * size];
  }
#pragma unroll
  for (int s = 1; s < STREAMS; s++) parts[0] += parts[s];
  sums[get_global_id(0)] = SUM(uint, parts[0]);
}
