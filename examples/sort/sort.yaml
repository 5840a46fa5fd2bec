name: bitonic-sort
description: A bitonic sort, whose stages are a nested host loop.
source: sort.cl
values: { bits: 16, n: 2 ** bits, group: [64, 256] }
global: [n // 2]
local: [group]
args:
  # An odd factor makes this a permutation of 0 to n - 1.
  keys: { shape: [n], fill: (40503 * i + 7) % n }
steps:
  - for: { stage: range(bits), pass: range(stage + 1) }
    steps:
      - args: { run: 2 << stage, stride: 1 << (stage - pass) }
expect: { keys: i }
