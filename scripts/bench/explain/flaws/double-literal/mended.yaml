# Lets each temperature cool towards 20. The constants are floats.
name: double-literal-mended
source: mended.cl
values: { n: 2**24 }
defines: { STEPS: 128 }
global: [n]
local: [256]
args:
  a: { shape: [n], fill: { uniform: [0, 100] } }
  b: { shape: [n] }
expect:
  b: 20 + (a[i] - 20) * 0.99**STEPS
