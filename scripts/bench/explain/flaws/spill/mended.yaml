# Smooths each column again and again. The loops are unrolled, so its copy stays in registers.
name: spill-mended
source: mended.cl
values: { n: 2**25, columns: n // LENGTH }
defines: { LENGTH: 16 }
global: [columns]
local: [256]
args:
  a: { shape: [LENGTH, columns], fill: random }
  b: { shape: [LENGTH, columns] }
expect:
  b: >-
    (a[i] + 4 * a[max(i - columns, i % columns)] + 6 * a[max(i - 2 * columns, i % columns)]
    + 4 * a[max(i - 3 * columns, i % columns)] + a[max(i - 4 * columns, i % columns)]) / 16
