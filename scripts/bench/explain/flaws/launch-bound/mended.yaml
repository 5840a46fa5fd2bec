# Scales 128 frames in one launch.
name: launch-bound-mended
source: mended.cl
values: { n: 2**25, frames: 128 }
global: [n]
local: [256]
args:
  a: { shape: [frames, n // frames], fill: random }
  b: { shape: [frames, n // frames] }
expect:
  b: 2 * a[i] + 1
