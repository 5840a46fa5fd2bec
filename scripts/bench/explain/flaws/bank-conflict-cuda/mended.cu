constexpr int TILE = 32, ROWS = 8;

__global__ void turn(const float *__restrict__ picture, float *__restrict__ turned, int w, int h) {
  __shared__ float tile[TILE][TILE + 1];
  const int left = blockIdx.x * TILE, top = blockIdx.y * TILE, x = threadIdx.x, y = threadIdx.y;
  for (int k = 0; k < TILE; k += ROWS)
    tile[y + k][x] = picture[(top + y + k) * w + left + x];
  __syncthreads();
  for (int k = 0; k < TILE; k += ROWS)
    turned[(w - 1 - left - y - k) * h + top + x] = tile[x][y + k];
}
