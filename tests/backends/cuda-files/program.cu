// A whole program. With WRONG, each kernel makes a mistake that its experiment must catch.
#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <vector>

template <class T> __global__ void axpy(const T *x, const T *y, T *z, T a) {
  const int at = blockIdx.x * blockDim.x + threadIdx.x;
  z[at] = T((float)a * (float)x[at] + (WRONG && at == 77 ? 0 : (float)y[at]));
}

__global__ void mirror(const float *x, float *middle, float *y) {
  const auto grid = cooperative_groups::this_grid();
  middle[grid.thread_rank()] = x[grid.thread_rank()];
  grid.sync();
  y[grid.thread_rank()] = middle[grid.size() - 1 - grid.thread_rank()] + WRONG;
}

int main() {
  static int calls = 0;
  std::vector<float> none(++calls);
  axpy<float><<<1, 1>>>(none.data(), none.data(), none.data(), 1);
}
