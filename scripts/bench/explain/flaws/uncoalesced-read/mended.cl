__kernel void row_sums(__global const float *restrict matrix, __global float *restrict sums, int rows) {
  const int row = get_global_id(0);
  float sum = 0;
  for (int column = 0; column < COLUMNS; column++)
    sum += matrix[column * rows + row];
  sums[row] = sum;
}
