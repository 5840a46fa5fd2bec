# Reverses each run of 512 values. The local array holds one run and no more.
name: low-occupancy-mended
source: mended.cl
values: { n: 2**25 }
defines: { GROUP: 128 }
global: [n // 4]
local: [GROUP]
args:
  a: { shape: [n], fill: random }
  b: { shape: [n] }
expect:
  b: a[i ^ (4 * GROUP - 1)]
