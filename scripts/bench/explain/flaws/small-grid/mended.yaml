# Scales an array. It has enough groups for any GPU.
name: small-grid-mended
source: mended.cl
values: { n: 2**25, count: n // 4 }
global: [count]
local: [256]
args:
  a: { type: float, shape: [n], fill: random }
  b: { type: float, shape: [n] }
expect:
  b: 2 * a[i] + 1
