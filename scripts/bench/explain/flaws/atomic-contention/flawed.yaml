# A total. Every work-item adds to the one counter.
name: atomic-contention-flawed
source: flawed.cl
values: { n: 2**26 }
defines: { GROUP: 256, EACH: 16 }
global: [n // EACH]
local: [GROUP]
args:
  counts: { shape: [n], fill: { uniform: [0, 16] } }
  total: { shape: [1], fill: zeros }
expect:
  total: sum(counts)
