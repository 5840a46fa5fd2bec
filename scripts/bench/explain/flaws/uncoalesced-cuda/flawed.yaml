# Brightens a picture in place. threadIdx.x runs down a column.
name: uncoalesced-cuda-flawed
source: flawed.cu
values: { n: 2**25, w: 2**(round(log2(n)) // 2), h: n // w, gain: 1.25 }
grid: [h // 32, w // 8]
block: [32, 8]
args:
  picture: { shape: [h, w], fill: random }
expect:
  picture: gain * picture[i]
