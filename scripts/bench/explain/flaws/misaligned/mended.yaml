# Adds up packets of 32 samples, eight at a time. The header is padded, so the samples start at a sector.
name: misaligned-mended
source: mended.cl
values: { n: 2**26 }
defines: { PITCH: 48, DEPTH: 8 }
global: [n // DEPTH]
local: [256]
args:
  packets: { shape: [n // 32, PITCH], fill: random }
  sums: { shape: [n // DEPTH] }
expect:
  sums: sum(packets[i // 32 * DEPTH + k, 16 + i % 32] for k in range(DEPTH))
