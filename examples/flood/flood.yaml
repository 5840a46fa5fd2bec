name: flood
description: A search that swaps two buffers and stops when a flag stays clear.
source: flood.cl
values: { w: 128, h: 64 }
global: [w, h]
args:
  distance: { shape: [h, w], fill: w * h if i else 0 }
  next: { shape: [h, w], use: scratch }
  changed: { shape: [1], use: scratch }
steps:
  - until: again == 0
    limit: w + h
    steps:
      - fill: { changed: 0 }
      - args: { before: distance, after: next }
      - swap: [distance, next]
      - read: { again: 'changed[0]' }
expect: { distance: i % w + i // w }
