# Adds up packets of 32 samples, eight at a time. A header of one number puts the samples off their sectors.
name: misaligned-flawed
source: flawed.cl
values: { n: 2**26 }
defines: { PITCH: 48, DEPTH: 8 }
global: [n // DEPTH]
local: [256]
args:
  packets: { shape: [n // 32, PITCH], fill: random }
  sums: { shape: [n // DEPTH] }
expect:
  sums: sum(packets[i // 32 * DEPTH + k, 1 + i % 32] for k in range(DEPTH))
