# The tiled matrix product as a space to tune. On a CPU, set n to 256.
name: matmul-space
source: matmul.cl
kernel: tiled
values: { n: 2048 }
defines:
  GX: [4, 8, 16, 32]
  GY: [2, 4, 8, 16, 32]
  RX: [1, 2, 4, 8]
  RY: [1, 2, 4, 8]
  TK: [8, 16, 32]
  PAD: [0, 1]
where:
  - 32 <= GX * GY <= 256
  - 4 * (GY * RY * (TK + PAD) + TK * GX * RX) < 48 * 1024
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
