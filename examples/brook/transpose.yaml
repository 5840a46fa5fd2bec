name: brook-transpose
description: A Brook transpose that reads out of order, against one that writes out of order.
source: transpose.br
kernel: way

values:
  n: 1000
  way: [gather, scatter]
  layout: [buffer, tiled, image2d]

args:
  matrix: { shape: [n, n], fill: index }
  transposed: { shape: [n, n] }

expect:
  transposed: matrix[i % n, i // n]

bytes: 2 * 4 * n * n
