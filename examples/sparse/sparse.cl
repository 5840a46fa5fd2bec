// y = A x for a matrix in ELLPACK form: entry k of each row, then entry k + 1. x is a buffer or an image.
__kernel void spmv(__global const float *entries, __global const int *columns,
#if IMAGE
                   __read_only image2d_t x_image,
#else
                   __global const float *x,
#endif
                   __global float *y, int per_row) {
  const int row = get_global_id(0), rows = get_global_size(0);
  float sum = 0;
  for (int k = 0; k < per_row; k++) {
    const int column = columns[k * rows + row];
#if IMAGE
    sum += entries[k * rows + row] * read_imagef(x_image, (int2)(column % PITCH, column / PITCH)).x;
#else
    sum += entries[k * rows + row] * x[column];
#endif
  }
  y[row] = sum;
}
