# A kernel in CUDA C++. It needs a CUDA device.
name: warp-sum
source: warp-sum.cu
values:
  n: 2**22
  blocks: (n + BLOCK * ITEMS - 1) // (BLOCK * ITEMS)
defines:
  BLOCK: [256, 1024]
  ITEMS: [4, 16]
args:
  data: { shape: [n], fill: random() - 0.5 }
  partials: { shape: [blocks], use: scratch }
  total: { shape: [1] }
  # The kernel's extern __shared__ array, in bytes.
  warp_sums: { local: 4 * BLOCK // 32 }
# global counts threads, not blocks.
steps:
  - { global: [blocks * BLOCK], local: [BLOCK], args: { values: data, sums: partials, count: n } }
  - { global: [BLOCK], local: [BLOCK], args: { values: partials, sums: total, count: blocks } }
roles: { BLOCK: variant, ITEMS: variant }
expect:
  total: { value: sum(data), rtol: 0, atol: 1e-5 * sqrt(n) }
bytes: 4 * n
