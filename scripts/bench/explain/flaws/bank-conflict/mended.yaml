# Adds each 32 x 32 matrix to its transpose. Padding spreads a column of the tile over all banks.
name: bank-conflict-mended
source: mended.cl
values: { n: 2**25 }
global: [n // 32, 8]
local: [32, 8]
args:
  a: { shape: [n // 1024, 32, 32], fill: random }
  b: { shape: [n // 1024, 32, 32] }
expect:
  b: a[i] + a[i // 1024, i % 32, i // 32 % 32]
