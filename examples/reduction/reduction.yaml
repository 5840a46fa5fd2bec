# A sum in two launches of one kernel, checked against an expression.
name: reduction
source: reduction.cl
values:
  n: 2**22
  groups: (n + WG * ITEMS - 1) // (WG * ITEMS)
defines:
  WG: [64, 256]
  ITEMS: [16, 128]
args:
  # Around zero, so that the total is small and a lost group shows.
  data: { shape: [n], fill: random() - 0.5 }
  partials: { shape: [groups], use: scratch }
  total: { shape: [1] }
  scratch: { local: 4 * WG }
steps:
  - { kernel: partial_sums, global: [groups * WG], local: [WG], args: { values: data, sums: partials, count: n } }
  - { kernel: partial_sums, global: [WG], local: [WG], args: { values: partials, sums: total, count: groups } }
roles: { WG: variant, ITEMS: variant }
expect:
  total: { value: sum(data), rtol: 0, atol: 1e-5 * sqrt(n) }
bytes: 4 * n
