# An image, constant weights from a CSV file and local memory, checked against an expression.
name: blur
source: blur.cl
kernel: blur_rows
values: { w: 1024, h: 256, radius: 2 }
defines: { TILE: [64, 256] }
where: [w % TILE == 0]
global: [w, h]
local: [TILE, 1]
args:
  src: { image: 2d, type: float4, shape: [h, w], fill: random }
  dst: { type: float4, shape: [h, w] }
  weights: { file: weights.csv }
  tile: { local: (TILE + 2 * radius) * 16 }
  radius: radius
expect:
  dst: >-
    sum(weights[k] * src[i // (4 * w), min(max(i // 4 % w + k - radius, 0), w - 1), i % 4]
    for k in range(2 * radius + 1))
bytes: 2 * 16 * w * h
