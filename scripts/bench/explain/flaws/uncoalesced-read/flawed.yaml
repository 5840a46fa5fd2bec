# The sum of each row. Neighbouring work-items read a whole row apart.
name: uncoalesced-read-flawed
source: flawed.cl
values: { n: 2**26, rows: n // COLUMNS }
defines: { COLUMNS: 64 }
global: [rows]
local: [256]
args:
  matrix: { shape: [rows, COLUMNS], fill: random }
  sums: { shape: [rows] }
expect:
  sums: sum(matrix[i, k] for k in range(COLUMNS))
