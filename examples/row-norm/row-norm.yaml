# A templated CUDA kernel, whose arguments are the axes. It needs a CUDA device.
name: row-norm
source: row-norm.cu
kernel: row_norm<${T}, ${BLOCK}, ${(columns + BLOCK - 1) // BLOCK}>
values:
  rows: 8192
  columns: 4000
  T: [float, double]
  BLOCK: [128, 256, 1024]
grid: [rows]
block: [BLOCK]
# The buffers have no type here: each takes the T of its case.
args:
  in: { shape: [rows, columns] }
  weights: { shape: [columns] }
  out: { shape: [rows, columns] }
reference: { kernel: 'plain_row_norm<${T}>', grid: [rows], block: [1] }
bytes: 2 * rows * columns * (4 if T == 'float' else 8)
