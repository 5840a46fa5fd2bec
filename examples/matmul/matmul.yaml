# A tiled matrix product, checked against a plain kernel. matmul-space.yaml holds the whole space.
name: matmul
source: matmul.cl
kernel: tiled
values: { n: 512 }
defines: { GX: 16, GY: 8, RX: [1, 4], RY: [1, 4], TK: 16, PAD: 0 }
where:
  - n % (GX * RX) == 0 and n % (GY * RY) == 0 and n % TK == 0
global: [n // RX, n // RY]
local: [GX, GY]
args:
  a: { shape: [n, n], fill: random }
  b: { shape: [n, n], fill: random }
  c: { shape: [n, n] }
  n: n
reference: { source: naive.cl, kernel: naive, global: [n, n] }
flops: 2 * n**3
