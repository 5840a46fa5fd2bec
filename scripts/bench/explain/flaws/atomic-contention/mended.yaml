# A total. A group adds up its own first, and adds to the counter once.
name: atomic-contention-mended
source: mended.cl
values: { n: 2**26 }
defines: { GROUP: 256, EACH: 16 }
global: [n // EACH]
local: [GROUP]
args:
  counts: { shape: [n], fill: { uniform: [0, 16] } }
  total: { shape: [1], fill: zeros }
expect:
  total: sum(counts)
