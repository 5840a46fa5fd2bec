# Scales an array. Its 32 groups leave most of a large GPU idle.
name: small-grid-flawed
source: flawed.cl
values: { n: 2**25, count: n // 4 }
global: [32 * 256]
local: [256]
args:
  a: { type: float, shape: [n], fill: random }
  b: { type: float, shape: [n] }
expect:
  b: 2 * a[i] + 1
