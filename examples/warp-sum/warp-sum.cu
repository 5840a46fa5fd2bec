// Each block sums its share of the values, with shuffles within a warp and shared memory between warps.

__device__ float warp_total(float mine) {
  for (int reach = 16; reach > 0; reach /= 2) mine += __shfl_down_sync(0xffffffff, mine, reach);
  return mine;
}

__global__ void block_sums(const float *__restrict__ values, float *sums, size_t count) {
  extern __shared__ float warp_sums[];
  float mine = 0;
  for (size_t at = blockIdx.x * blockDim.x + threadIdx.x; at < count; at += gridDim.x * blockDim.x) mine += values[at];
  mine = warp_total(mine);
  if (threadIdx.x % 32 == 0) warp_sums[threadIdx.x / 32] = mine;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  mine = warp_total(threadIdx.x < blockDim.x / 32 ? warp_sums[threadIdx.x] : 0);
  if (threadIdx.x == 0) sums[blockIdx.x] = mine;
}
