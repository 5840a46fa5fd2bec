# Adds each 32 x 32 matrix to its transpose. A column of the tile lies in one bank.
name: bank-conflict-flawed
source: flawed.cl
values: { n: 2**25 }
global: [n // 32, 8]
local: [32, 8]
args:
  a: { shape: [n // 1024, 32, 32], fill: random }
  b: { shape: [n // 1024, 32, 32] }
expect:
  b: a[i] + a[i // 1024, i % 32, i // 32 % 32]
