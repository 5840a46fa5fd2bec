# Sixteen multiples of each value. Each work-item writes its own side by side.
name: uncoalesced-write-flawed
source: flawed.cl
values: { n: 2**26, count: n // MULTIPLES }
defines: { MULTIPLES: 16 }
global: [count]
local: [256]
args:
  values: { shape: [count], fill: random }
  out: { shape: [count, MULTIPLES] }
expect:
  out: (i % MULTIPLES + 1) * values[i // MULTIPLES]
