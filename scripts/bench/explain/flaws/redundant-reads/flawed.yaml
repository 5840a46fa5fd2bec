# A matrix product. Every work-item reads its whole row and column from global memory.
name: redundant-reads-flawed
source: flawed.cl
values: { n: 2**20, side: 2**(round(log2(n)) // 2) }
global: [side, side]
local: [32, 8]
args:
  a: { shape: [side, side], fill: random }
  b: { shape: [side, side], fill: random }
  c: { shape: [side, side] }
reference: { source: reference.cl, global: [side * side], local: [64] }
