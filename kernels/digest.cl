// Each work-item hashes its share of an array: `count` vectors, `step` apart, from `id * spacing`, and adds it to a sum.
// The mix is one-to-one and takes in the place, so a changed or moved word changes the sum.
#define MIX(bits) \
  bits = (bits ^ (bits >> 16)) * 0x85ebca6bu; \
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u; \
  bits ^= bits >> 16

uint4 mixed(uint4 words, ulong at) {
  uint4 bits = words + ((uint4)(4 * (uint)at) + (uint4)(0, 1, 2, 3)) * 0x9e3779b9u;
  MIX(bits);
  return bits;
}

__kernel void digest(__global const uint4 *words, ulong bytes, ulong spacing, ulong step, ulong count,
                     __global uint *sums) {
  const ulong id = get_global_id(0), length = bytes / 16;
  ulong at = id * spacing;
  const ulong end = min(length, at + count * step);
  uint4 sum = (uint4)(0);
  // Four at a time fill a CPU's widest registers.
  if (step == 1) {
    const uint16 lanes = (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    uint16 wide = (uint16)(0), places = ((uint16)(4 * (uint)at) + lanes) * 0x9e3779b9u;
    for (; at + 4 <= end; at += 4, places += 16 * 0x9e3779b9u) {
      uint16 bits = vload16(0, (__global const uint *)(words + at)) + places;
      MIX(bits);
      wide += bits;
    }
    sum = wide.lo.lo + wide.lo.hi + wide.hi.lo + wide.hi.hi;
  }
  for (; at < end; at += step) sum += mixed(words[at], at);
  if (id == 0)
    for (ulong byte = 16 * length; byte < bytes; byte++)
      sum.x += mixed((uint4)(((__global const uchar *)words)[byte]), byte).x;
  atomic_add(sums + id % SUMS, sum.x + sum.y + sum.z + sum.w);
}
