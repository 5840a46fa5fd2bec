# Two kernels in a loop, updating u in place. A wave keeps its shape and decays at a known rate.
name: jacobi
source: jacobi.cl
values: { n: 2**16, rounds: 50, omega: 0.8, group: [64, 256] }
global: [n]
local: [group]
args:
  u: { shape: [n], fill: sin(2 * pi * i / 64) }
  next: { shape: [n], use: scratch }
steps:
  - kernel: relax
  - kernel: blend
repeat: rounds
expect:
  u: u[i] * (1 - omega + omega * cos(2 * pi / 64))**rounds
bytes: rounds * 20 * n
