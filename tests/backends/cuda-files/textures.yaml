source: device.cu
kernel: between
defines: { WRONG: [0, 1] }
values: { w: 64, h: 8 }
grid: [h]
block: [w]
args:
  wrapped: { image: 2d, type: float, shape: [h, w], sampler: { filter: linear, addressing: repeat, normalized: true } }
  edged: { image: 2d, type: uchar, shape: [h, w], fill: i % 3, sampler: { addressing: clamp } }
  copy: { image: 2d, type: float, shape: [h, w] }
  y: { shape: [h, w] }
expect:
  y: (wrapped[i] + wrapped[i // w, (i + 1) % w]) / 2 + (edged[i - 1] if i % w else 0)
  copy: i % w
