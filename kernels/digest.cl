// Each work-item hashes its share of an array: `count` vectors, `step` apart, from `id * spacing`.
// The mix is one-to-one and takes in the place, so a changed or moved word changes the sum.
__kernel void digest(__global const uint4 *words, ulong length, ulong spacing, ulong step, ulong count,
                     __global uint *sums) {
  ulong at = get_global_id(0) * spacing;
  ulong end = min(length, at + count * step);
  uint4 sum = (uint4)(0);
  for (; at < end; at += step) {
    uint4 bits = words[at] + ((uint4)(4 * (uint)at) + (uint4)(0, 1, 2, 3)) * 0x9e3779b9u;
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
    sum += bits ^ (bits >> 16);
  }
  sums[get_global_id(0)] = sum.x + sum.y + sum.z + sum.w;
}
