source: device.cu
kernel: filters::weigh
defines: { WRONG: [0, 1] }
grid: [16]
block: [64]
args:
  x: { shape: [1024] }
  y: { shape: [1024] }
  taps: { shape: [4], fill: random }
  bias: 0.25
  gain: { struct: { scale: { float: 2 }, shift: { int: 5 } } }
expect: { y: '(x[i] * taps[i % 4] + 0.25 + 3) * 2 + 5' }
