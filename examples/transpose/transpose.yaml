# A transpose in three stages: scattered writes, then a tile with bank conflicts, then a padded tile.
name: transpose
source: transpose.cl
kernel: stage
values:
  stage: [naive, tiled, padded]
  w: 4096
  h: 2048
defines: { TILE: 32, ROWS: 8 }
where:
  - w % TILE == 0 and h % TILE == 0 and TILE % ROWS == 0
global: [w, h // TILE * ROWS]
local: [TILE, ROWS]
args:
  input: { shape: [h, w], fill: random }
  output: { shape: [w, h] }
expect:
  output: input[i % h, i // h]
