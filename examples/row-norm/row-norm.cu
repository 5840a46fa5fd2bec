// Scales each row of a matrix to a root mean square of 1, and then each column by its weight.

// One block takes a row. Each thread keeps ITEMS of its values in registers, so the row is read once.
template <class T, int BLOCK, int ITEMS>
__global__ void __launch_bounds__(BLOCK) row_norm(const T *in, const T *weights, T *out, int columns) {
  __shared__ T warp_sums[BLOCK / 32];
  const size_t row = (size_t)blockIdx.x * columns;
  T mine[ITEMS], squares = 0;
#pragma unroll
  for (int item = 0; item < ITEMS; item++) {
    const int column = item * BLOCK + threadIdx.x;
    mine[item] = column < columns ? in[row + column] : 0;
    squares += mine[item] * mine[item];
  }

  for (int reach = 16; reach > 0; reach /= 2) squares += __shfl_xor_sync(0xffffffff, squares, reach);
  if (threadIdx.x % 32 == 0) warp_sums[threadIdx.x / 32] = squares;
  __syncthreads();
  T total = 0;
  for (int warp = 0; warp < BLOCK / 32; warp++) total += warp_sums[warp];

  const T scale = rsqrt(total / columns);
#pragma unroll
  for (int item = 0; item < ITEMS; item++) {
    const int column = item * BLOCK + threadIdx.x;
    if (column < columns) out[row + column] = mine[item] * scale * weights[column];
  }
}

// The reference: one thread for each row.
template <class T> __global__ void plain_row_norm(const T *in, const T *weights, T *out, int columns) {
  const size_t row = (size_t)blockIdx.x * columns;
  double total = 0;
  for (int column = 0; column < columns; column++) total += (double)in[row + column] * in[row + column];
  for (int column = 0; column < columns; column++) out[row + column] = in[row + column] / sqrt(total / columns) * weights[column];
}
