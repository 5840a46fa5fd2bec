// c = a * b for square row-major matrices whose side is a multiple of every tile.
// A group of GX x GY work-items computes a tile of c, each of them RX x RY values, in slabs TK deep.
#define TX (GX * RX)
#define TY (GY * RY)

__kernel __attribute__((reqd_work_group_size(GX, GY, 1)))
void tiled(__global const float *restrict a, __global const float *restrict b, __global float *restrict c, int n) {
  __local float slab_a[TY][TK + PAD];
  __local float slab_b[TK][TX];
  const int x = get_local_id(0), y = get_local_id(1);
  const int left = get_group_id(0) * TX, top = get_group_id(1) * TY;
  float sums[RY][RX] = {{0}};

  for (int front = 0; front < n; front += TK) {
    for (int at = y * GX + x; at < TY * TK; at += GX * GY)
      slab_a[at / TK][at % TK] = a[(top + at / TK) * n + front + at % TK];
    for (int at = y * GX + x; at < TK * TX; at += GX * GY)
      slab_b[at / TX][at % TX] = b[(front + at / TX) * n + left + at % TX];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TK; k++)
      for (int row = 0; row < RY; row++)
        for (int column = 0; column < RX; column++)
          sums[row][column] += slab_a[y + row * GY][k] * slab_b[k][x + column * GX];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int row = 0; row < RY; row++)
    for (int column = 0; column < RX; column++)
      c[(top + y + row * GY) * n + left + x + column * GX] = sums[row][column];
}
