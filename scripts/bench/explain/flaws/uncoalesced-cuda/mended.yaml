# Brightens a picture in place. threadIdx.x runs along a row.
name: uncoalesced-cuda-mended
source: mended.cu
values: { n: 2**25, w: 2**(round(log2(n)) // 2), h: n // w, gain: 1.25 }
grid: [w // 32, h // 8]
block: [32, 8]
args:
  picture: { shape: [h, w], fill: random }
expect:
  picture: gain * picture[i]
