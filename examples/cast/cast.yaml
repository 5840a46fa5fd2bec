# This may well give the right answer on your device. A memory check shows why it cannot be trusted to.
name: cast
source: cast.cl
values: { n: 64 }
global: [n]
args:
  src: { shape: [n, 5], fill: random }
  dst: { shape: [n] }
expect:
  dst: sum(src[i, k] for k in range(5))
