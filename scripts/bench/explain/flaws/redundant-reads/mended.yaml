# A matrix product. A group reads each tile once, into local memory.
name: redundant-reads-mended
source: mended.cl
values: { n: 2**20, side: 2**(round(log2(n)) // 2) }
global: [side, side // 4]
local: [32, 8]
args:
  a: { shape: [side, side], fill: random }
  b: { shape: [side, side], fill: random }
  c: { shape: [side, side] }
reference: { source: reference.cl, global: [side * side], local: [64] }
