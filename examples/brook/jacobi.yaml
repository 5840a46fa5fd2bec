name: brook-jacobi
description: Jacobi iteration in Brook, on doubles, with steps that take turns and a reduction.
source: jacobi.br

values:
  w: 250
  h: 200
  layout: [buffer, buffer2d, tiled, image2d]

args:
  size: [w, h]
  u: { shape: [h, w], fill: random }
  v: { shape: [h, w] }
  change: { shape: [h, w], use: scratch }
  residual: { shape: [1] }

steps:
  - { kernel: relax, args: { grid: u, next: v } }
  - { kernel: relax, args: { grid: v, next: u } }
  - { kernel: distance, args: { a: u, b: v } }
  - { kernel: largest }
repeat: 5
