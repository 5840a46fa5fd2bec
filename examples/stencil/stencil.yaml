# A 3-D stencil with a header, a typedef and a struct. Each variant is checked against the first.
name: stencil
source: stencil.cl
values:
  n: 128
  group: [[64, 1, 1], [16, 4, 2], [4, 4, 4]]
global: [n, n, n]
local: group
args:
  src: { shape: [n, n, n], fill: random }
  dst: { shape: [n, n, n] }
  grid: { struct: { rate: { float: 0.1 }, size: { int4: [n, n, n, 1] } } }
bytes: 8 * n**3
flops: 9 * n**3
