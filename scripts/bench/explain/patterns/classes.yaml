# Nothing checks it: it is there for its accesses.
source: classes.cu
kernel: mixed<float, 32>
values: { side: 1024 }
global: [side, side]
local: [32, 32]
args:
  a: { shape: [side + 1, side], fill: random }
  b: { shape: [side, side] }
  pitch: side
