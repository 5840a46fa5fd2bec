name: brook-saxpy
description: A Brook kernel with no index, in a buffer and in an image, at two vector widths.
source: saxpy.br

values:
  n: 1000003 # any length will do
  layout: [buffer, folded]
  width: [1, 4]

args:
  a: 2.5
  x: { shape: [n], fill: random }
  y: { shape: [n], fill: random }
  result: { shape: [n] }

bytes: 3 * 4 * n
