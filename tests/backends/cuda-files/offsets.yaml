# OpenCL C whose global offset changes from launch to launch. The first launch has none.
source: offsets.cl
defines: { WRONG: [0, 1] }
args:
  weight: { shape: [1], fill: 3 }
  o: { shape: [4, 64], fill: 0 }
steps:
  - for: { y: [0, 2], x: range(4) }
    steps:
      - { kernel: stripe, global: [16, 2], local: [8, 1], offset: [16 * x, y] }
expect: { o: '3 * (i % 64) + (0 if i < 128 else 2)' }
