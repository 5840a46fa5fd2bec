# A 3-D stencil with a header, a typedef and a struct.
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
expect:
  dst: >-
    0.4 * src[i] + 0.1 * sum(src[(i // (n * n) + d) % n, i // n % n, i % n]
    + src[i // (n * n), (i // n + d) % n, i % n] + src[i // (n * n), i // n % n, (i + d) % n] for d in range(-1, 2, 2))
bytes: 8 * n**3
flops: 9 * n**3
