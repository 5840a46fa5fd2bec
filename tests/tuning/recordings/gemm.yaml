name: gemm
source: gemm.cl
kernel: product
values: { n: 2048 }
defines:
  GROUP_X: [16, 4, 8, 32, 64]
  GROUP_Y: [16, 2, 4, 8, 32]
  PER_X: [1, 2, 4, 8]
  PER_Y: [1, 2, 4, 8]
  DEPTH: [8, 32]
  PAD: [0, 4]
where:
  - 32 <= GROUP_X * GROUP_Y <= 512
  - DEPTH * (GROUP_X * PER_X + GROUP_Y * PER_Y + PAD) * 4 <= 48 * 1024
global: [n // PER_X, n // PER_Y]
local: [GROUP_X, GROUP_Y]
args:
  a: { type: float, shape: [n, n], fill: random }
  b: { type: float, shape: [n, n], fill: random }
  c: { type: float, shape: [n, n] }
  n: n
flops: 2 * n ** 3
