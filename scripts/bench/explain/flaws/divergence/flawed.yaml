# One series for even values and another for odd ones. Every warp runs both, half idle.
name: divergence-flawed
source: flawed.cl
values: { n: 2**24 }
defines: { TERMS: 192 }
global: [n]
local: [256]
args:
  a: { type: float, shape: [n], fill: { uniform: [0.1, 0.9] } }
  b: { type: float, shape: [n] }
expect:
  b: (1 - a[i]**(TERMS + 1)) / (1 - a[i]) if i % 2 == 0 else a[i] * 129 * ((129 / 128)**TERMS - 1)
