source: awkward.cl
kernel: awkward
values: { n: 1024 }
global: [n]
local: [64]
args:
  a: { shape: [n], fill: random }
  items: { shape: [n], fill: random }
  halves: { shape: [n], fill: random }
  out: { shape: [n] }
  vectors: { shape: [n] }
  count: { shape: [1], fill: zeros }
  scratch: { local: 256 }
