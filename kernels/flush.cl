// Reads a buffer larger than the cache, one element for each work-item. Reading, unlike writing,
// leaves no dirty lines for the next kernel to write back. The buffer holds no zeros, so the
// store never happens; it only keeps the compiler from dropping the load.
__kernel void flush(__global float4 *ballast) {
  if (all(ballast[get_global_id(0)] == 0.0f)) ballast[0] = 1.0f;
}
