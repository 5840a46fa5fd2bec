# A geometric series, for a CPU. Each step needs the last, and the loop keeps work-items from sharing a vector.
name: not-vectorised-flawed
source: flawed.cl
values: { n: 2**20, terms: 64 }
global: [n]
local: [64]
args:
  a: { type: float, shape: [n], fill: { uniform: [0.1, 0.99] } }
  b: { type: float, shape: [n] }
expect:
  b: (1 - a[i]**(terms + 1)) / (1 - a[i])
