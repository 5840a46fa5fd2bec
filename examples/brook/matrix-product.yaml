name: brook-matrix-product
description: Two Brook gathers in a loop. Do tiles or images keep the columns of b closer?
source: matrix-product.br

values:
  rows: 200
  inner: 150 # the kernel's parameter of this name takes it
  columns: 250
  layout: [buffer, buffer2d, tiled, image2d]

args:
  a: { shape: [rows, inner], fill: random }
  b: { shape: [inner, columns], fill: random }
  c: { shape: [rows, columns] }

flops: 2 * rows * inner * columns
