# Nothing checks these: they are there for their accesses.
source: patterns.cl
kernel: ${pattern}
values:
  n: 2**20
  pattern:
    [
      unit,
      every_second,
      every_sixteenth,
      shifted,
      broadcast,
      wide,
      loaded,
      lanes,
      fields,
      helped,
      repeated,
      ragged,
      chosen,
      gathered,
      column,
      padded,
      tree,
    ]
roles: { pattern: problem }
global: [n]
local: [256]
args:
  a: { shape: [16 * n], fill: random }
  b: { shape: [2 * n], fill: zeros }
