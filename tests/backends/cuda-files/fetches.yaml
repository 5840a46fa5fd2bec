source: device.cu
kernel: gather
defines: { WRONG: [0, 1] }
grid: [4]
block: [64]
args:
  table: { type: float2, shape: [250000] }
  ramp: { image: 1d, type: float, shape: [257], fill: i / 256, sampler: { filter: linear } }
  layers: { image: 2d-array, type: float, shape: [3, 4, 5] }
  y: { shape: [256] }
expect: { y: '(table[2000 * i + 1] if i < 250 else 0) + (i + 0.5) / 256 + layers[i % 3, 2, 1]' }
