# Sixteen multiples of each value. Each multiple has a row, so neighbours write neighbours.
name: uncoalesced-write-mended
source: mended.cl
values: { n: 2**26, count: n // MULTIPLES }
defines: { MULTIPLES: 16 }
global: [count]
local: [256]
args:
  values: { shape: [count], fill: random }
  out: { shape: [MULTIPLES, count] }
expect:
  out: (i // count + 1) * values[i % count]
