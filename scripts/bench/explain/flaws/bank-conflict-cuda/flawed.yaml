# Turns a picture by a quarter. A column of the tile lies in one bank.
name: bank-conflict-cuda-flawed
source: flawed.cu
values: { n: 2**25, w: 2**(round(log2(n)) // 2), h: n // w }
grid: [w // 32, h // 32]
block: [32, 8]
args:
  picture: { shape: [h, w], fill: random }
  turned: { shape: [w, h] }
expect:
  turned: picture[i % h, w - 1 - i // h]
