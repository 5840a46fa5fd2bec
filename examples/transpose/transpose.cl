// A transpose in three stages. Each mends what slows the one before it on a GPU.
// In all three, a group of TILE x ROWS work-items moves one tile of TILE x TILE values.

// A GPU runs 32 neighbouring work-items together, as a warp, and memory serves them in sectors of 32 bytes.
// A warp reads 32 values of a row, which fill 4 sectors. It writes them down a column, which touches 32.
__kernel void naive(__global const float *restrict input, __global float *restrict output, int w, int h) {
  const int x = get_global_id(0), y = get_group_id(1) * TILE + get_local_id(1);
  for (int k = 0; k < TILE; k += ROWS)
    output[x * h + y + k] = input[(y + k) * w + x];
}

// The tile is turned in local memory, so that both the reads and the writes go along rows.
// But local memory has 32 banks, each serving one value at a time, and a column of this tile lies in one of them.
__kernel void tiled(__global const float *restrict input, __global float *restrict output, int w, int h) {
  __local float tile[TILE][TILE];
  const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
  const int x = get_local_id(0), y = get_local_id(1);
  for (int k = 0; k < TILE; k += ROWS)
    tile[y + k][x] = input[(top + y + k) * w + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = 0; k < TILE; k += ROWS)
    output[(left + y + k) * h + top + x] = tile[x][y + k];
}

// One unused value in each row starts the next row one bank further on, so a column lies in all 32.
__kernel void padded(__global const float *restrict input, __global float *restrict output, int w, int h) {
  __local float tile[TILE][TILE + 1];
  const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
  const int x = get_local_id(0), y = get_local_id(1);
  for (int k = 0; k < TILE; k += ROWS)
    tile[y + k][x] = input[(top + y + k) * w + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = 0; k < TILE; k += ROWS)
    output[(left + y + k) * h + top + x] = tile[x][y + k];
}
