# A geometric series, for a CPU. A work-item takes sixteen values as one vector.
name: not-vectorised-mended
source: mended.cl
values: { n: 2**20, terms: 64 }
global: [n // 16]
local: [64]
args:
  a: { type: float, shape: [n], fill: { uniform: [0.1, 0.99] } }
  b: { type: float, shape: [n] }
expect:
  b: (1 - a[i]**(terms + 1)) / (1 - a[i])
