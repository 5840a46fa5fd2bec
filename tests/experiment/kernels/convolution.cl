// The same 5 x 5 convolution, with edges of zeros, written in several ways.
#define TILE 16
#define RADIUS 2
#define BLOCK_WIDTH (TILE + 2 * RADIUS)

#define AT(x, y) ((x) >= 0 && (x) < width && (y) >= 0 && (y) < height ? in[(y) * width + (x)] : 0.0f)

__kernel void plain(__global const float *in, __constant float *filter, __global float *out, int width, int height,
                    int filterWidth) {
  int x = get_global_id(0), y = get_global_id(1), r = filterWidth / 2;
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int j = -r; j <= r; j++)
    for (int i = -r; i <= r; i++) sum += AT(x + i, y + j) * filter[(j + r) * filterWidth + i + r];
  out[y * width + x] = sum;
}

__kernel void tiled(__global const float *in, __constant float *filter, __global float *out, __local float *tile,
                    int width, int height) {
  int lx = get_local_id(0), ly = get_local_id(1);
  int x0 = get_group_id(0) * TILE, y0 = get_group_id(1) * TILE;
  for (int j = ly; j < BLOCK_WIDTH; j += TILE)
    for (int i = lx; i < BLOCK_WIDTH; i += TILE) tile[j * BLOCK_WIDTH + i] = AT(x0 + i - RADIUS, y0 + j - RADIUS);
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  int k = 0;
  for (int j = 0; j <= 2 * RADIUS; j++)
    for (int i = 0; i <= 2 * RADIUS; i++) sum += tile[(ly + j) * BLOCK_WIDTH + lx + i] * filter[k++];
  if (x0 + lx < width && y0 + ly < height) out[(y0 + ly) * width + x0 + lx] = sum;
}

__kernel void any_group(__global const float *in, __global const float *filter, __global float *out,
                        __local float *tile, int width, int height, int radius) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  int lx = get_local_id(0), ly = get_local_id(1);
  int tw = get_local_size(0) + 2 * radius, th = get_local_size(1) + 2 * radius;
  for (int i = ly * get_local_size(0) + lx; i < tw * th; i += get_local_size(0) * get_local_size(1))
    tile[i] = AT(at.x - lx - radius + i % tw, at.y - ly - radius + i / tw);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (at.x >= width || at.y >= height) return;
  float sum = 0;
  for (int j = 0; j <= 2 * radius; j++)
    for (int i = 0; i <= 2 * radius; i++) sum += tile[(ly + j) * tw + lx + i] * *filter++;
  out[at.y * width + at.x] = sum;
}

__kernel void halo_items(__global const float *in, __constant float *filter, __global float *out, int width,
                         int height) {
  __local float tile[BLOCK_WIDTH][BLOCK_WIDTH];
  int lx = get_local_id(0), ly = get_local_id(1);
  int x = get_group_id(0) * TILE + lx, y = get_group_id(1) * TILE + ly;
  tile[ly][lx] = AT(x - RADIUS, y - RADIUS);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lx >= TILE || ly >= TILE || x >= width || y >= height) return;
  float sum = 0;
  for (int j = 0; j < 5; j++)
    for (int i = 0; i < 5; i++) sum += tile[ly + j][lx + i] * filter[j * 5 + i];
  out[y * width + x] = sum;
}

__kernel void flat(__global const float *in, __constant float *filter, __global float *out, int width, int height,
                   int K) {
  int x = get_global_id(0) % width, y = get_global_id(0) / width;
  float sum = 0;
  for (int j = 0; j < K; j++)
    for (int i = 0; i < K; i++) sum += AT(x + i - K / 2, y + j - K / 2) * filter[j * K + i];
  out[get_global_id(0)] = sum;
}

__kernel void four_each(__global const float *in, __constant float *filter, __global float *out, int width,
                        int height) {
  int x = get_global_id(0) * 4, y = get_global_id(1);
  float4 sum = 0;
  for (int j = -2; j <= 2; j++)
    for (int i = -2; i <= 2; i++)
      sum += (float4)(AT(x + i, y + j), AT(x + i + 1, y + j), AT(x + i + 2, y + j), AT(x + i + 3, y + j)) *
             filter[(j + 2) * 5 + i + 2];
  vstore4(sum, 0, out + y * width + x);
}
