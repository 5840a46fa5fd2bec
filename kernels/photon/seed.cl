// SplitMix64: the nth output of the stream that starts from `seed`, which need not be far from another's.
INLINE ulongs seed_bits(uint seed, ulongs n) {
  ulongs bits = (n + ((ulong)seed << 36) + 1) * 0x9e3779b97f4a7c15UL;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9UL;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebUL;
  return bits ^ (bits >> 31);
}
