// Transposes, reductions, products of matrices and copies, each written in several ways.
#define TILE_DIM 32
#define BLOCK_ROWS 8
#define TS 16
#define WPT 4
#define RTS (TS / WPT)
#define WG 128

__kernel void transpose_plain(__global const float *in, __global float *out, int rows, int cols) {
  int c = get_global_id(0), r = get_global_id(1);
  out[c * rows + r] = in[r * cols + c];
}

__kernel void transpose_rows(__global const float *in, __global float *out, int width, int height) {
  __local float tile[TILE_DIM][TILE_DIM + 1];
  int lx = get_local_id(0), ly = get_local_id(1);
  int x = get_group_id(0) * TILE_DIM, y = get_group_id(1) * TILE_DIM;
  for (int j = 0; j < TILE_DIM; j += BLOCK_ROWS) tile[ly + j][lx] = in[(y + ly + j) * width + x + lx];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int j = 0; j < TILE_DIM; j += BLOCK_ROWS) out[(x + ly + j) * height + y + lx] = tile[lx][ly + j];
}

__kernel void transpose_padded(__global const float *in, __global float *out, __local float *tile, uint width,
                               uint height) {
  uint lx = get_local_id(0), ly = get_local_id(1);
  tile[ly * (TS + 1) + lx] = in[get_global_id(1) * width + get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(get_group_id(0) * TS + ly) * height + get_group_id(1) * TS + lx] = tile[lx * (TS + 1) + ly];
}

__kernel void matmul_plain(int M, int N, int K, __global const float *A, __global const float *B, __global float *C) {
  int row = get_global_id(1), col = get_global_id(0);
  if (row >= M || col >= N) return;
  float sum = 0;
  for (int k = 0; k < K; k++) sum += A[row * K + k] * B[k * N + col];
  C[row * N + col] = sum;
}

__kernel void matmul_several(int N, int K, __global const float *A, __global const float *B, __global float *C) {
  __local float a[TS][TS], b[TS][TS];
  int lx = get_local_id(0), ly = get_local_id(1);
  int col = TS * get_group_id(0) + lx, row = TS * get_group_id(1) + ly;
  float sums[WPT] = {0};
  for (int t = 0; t < K; t += TS) {
    for (int w = 0; w < WPT; w++) {
      a[ly + w * RTS][lx] = A[(row + w * RTS) * K + t + lx];
      b[ly + w * RTS][lx] = B[(t + ly + w * RTS) * N + col];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < TS; k++)
      for (int w = 0; w < WPT; w++) sums[w] += a[ly + w * RTS][k] * b[k][lx];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int w = 0; w < WPT; w++) C[(row + w * RTS) * N + col] = sums[w];
}

__kernel void sum_pairs(__global const float *in, __global float *out, __local float *partial, uint n) {
  uint lid = get_local_id(0), i = get_group_id(0) * get_local_size(0) * 2 + lid;
  partial[lid] = (i < n ? in[i] : 0) + (i + get_local_size(0) < n ? in[i + get_local_size(0)] : 0);
  for (uint s = get_local_size(0) / 2; s > 0; s >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < s) partial[lid] += partial[lid + s];
  }
  if (lid == 0) out[get_group_id(0)] = partial[0];
}

__kernel __attribute__((reqd_work_group_size(WG, 1, 1))) void sum_atomic(__global const int *in, __global int *out) {
  atomic_add(out, in[get_global_id(0)]);
}

__kernel void twice(__global const float *in, __global float *out, int n) {
  int i = get_global_id(0);
  if (i < n) out[i] = 2 * in[i];
}

__kernel void twice_vectors(__global const float4 *in, __global float4 *out, int n) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) out[i] = 2 * in[i];
}

__kernel void twice_quarter(__global const float4 *in, __global float4 *out, int n) {
  int i = get_global_id(0);
  if (i < n / 4) out[i] = 2 * in[i];
}

__kernel void all_pairs(__global const float *in, __global float *out, int n) {
  float sum = 0;
  for (int j = 0; j < n; j++) sum += fabs(in[j] - in[get_global_id(0)]);
  out[get_global_id(0)] = sum;
}
