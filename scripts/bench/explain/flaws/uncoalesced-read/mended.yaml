# The sum of each row. The matrix is stored by columns, so neighbours read neighbours.
name: uncoalesced-read-mended
source: mended.cl
values: { n: 2**26, rows: n // COLUMNS }
defines: { COLUMNS: 64 }
global: [rows]
local: [256]
args:
  matrix: { shape: [COLUMNS, rows], fill: random }
  sums: { shape: [rows] }
expect:
  sums: sum(matrix[k, i] for k in range(COLUMNS))
