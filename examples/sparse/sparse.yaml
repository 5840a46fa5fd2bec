# Does a sparse product gather faster from a buffer or an image? The signature depends on a macro.
name: sparse
source: sparse.cl
values: { n: 2**17, per_row: 8 }
defines: { IMAGE: [0, 1], PITCH: 512 }
roles: { PITCH: variant }
where: [n % PITCH == 0]
global: [n]
args:
  entries: { shape: [per_row, n], fill: random }
  columns: { shape: [per_row, n], fill: int(random() * n) }
  x: { shape: [n], fill: sin(i) }
  x_image: { image: 2d, type: float, shape: [n // PITCH, PITCH], fill: sin(i) }
  y: { shape: [n] }
  per_row: per_row
expect:
  y: sum(entries[k, i] * sin(columns[k, i]) for k in range(per_row))
bytes: n * (8 * per_row + 8)
flops: 2 * n * per_row
