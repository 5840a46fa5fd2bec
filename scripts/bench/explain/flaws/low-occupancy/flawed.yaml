# Reverses each run of 512 values. A local array far larger than a run leaves room for few groups.
name: low-occupancy-flawed
source: flawed.cl
values: { n: 2**25 }
defines: { GROUP: 128 }
global: [n // 4]
local: [GROUP]
args:
  a: { shape: [n], fill: random }
  b: { shape: [n] }
expect:
  b: a[i ^ (4 * GROUP - 1)]
