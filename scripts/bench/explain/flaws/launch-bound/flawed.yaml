# Scales 128 frames, with a launch for each.
name: launch-bound-flawed
source: flawed.cl
values: { n: 2**25, frames: 128 }
global: [n // frames]
local: [256]
args:
  a: { shape: [frames, n // frames], fill: random }
  b: { shape: [frames, n // frames] }
steps:
  - for: { frame: range(frames) }
    steps:
      - { kernel: scale, args: { first: frame * (n // frames) } }
expect:
  b: 2 * a[i] + 1
