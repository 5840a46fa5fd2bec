// C = A B for square row-major matrices. Each work-item holds a PER_Y x PER_X block of C in registers.
// Assumes that the tiles divide n.
#define TILE_X (GROUP_X * PER_X)
#define TILE_Y (GROUP_Y * PER_Y)

__kernel __attribute__((reqd_work_group_size(GROUP_X, GROUP_Y, 1)))
void product(__global const float *restrict a, __global const float *restrict b, __global float *restrict c, int n) {
  __local float tile_a[DEPTH][TILE_Y + PAD], tile_b[DEPTH][TILE_X];
  const int x = get_local_id(0), y = get_local_id(1), item = y * GROUP_X + x;
  const int left = get_group_id(0) * TILE_X, top = get_group_id(1) * TILE_Y;
  float sum[PER_Y][PER_X] = {{0}};

  for (int first = 0; first < n; first += DEPTH) {
    for (int i = item; i < DEPTH * TILE_Y; i += GROUP_X * GROUP_Y)
      tile_a[i % DEPTH][i / DEPTH] = a[(top + i / DEPTH) * n + first + i % DEPTH];
    for (int i = item; i < DEPTH * TILE_X; i += GROUP_X * GROUP_Y)
      tile_b[i / TILE_X][i % TILE_X] = b[(first + i / TILE_X) * n + left + i % TILE_X];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < DEPTH; k++)
      for (int row = 0; row < PER_Y; row++)
        for (int column = 0; column < PER_X; column++)
          sum[row][column] += tile_a[k][y * PER_Y + row] * tile_b[k][x + column * GROUP_X];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int row = 0; row < PER_Y; row++)
    for (int column = 0; column < PER_X; column++)
      c[(top + y * PER_Y + row) * n + left + x + column * GROUP_X] = sum[row][column];
}
