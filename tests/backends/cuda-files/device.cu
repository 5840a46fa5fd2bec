// Device code alone. With WRONG, each kernel makes a mistake that its experiment must catch.
#include "cuda_runtime.h"
#define AT (blockIdx.x * blockDim.x + threadIdx.x)

namespace filters {
struct Gain { float scale; int shift; };
static __constant__ float taps[8];
__constant__ float bias;
__constant__ int step = 3;
__constant__ Gain gain;

static __global__ void weigh(const float *x, float *y) {
  y[AT] = (x[AT] * taps[(AT + WRONG) % 4] + bias + step + taps[7]) * gain.scale + gain.shift;
}
}

template <class T> __device__ __noinline__ T *room() {
  extern __shared__ int words[];
  return (T *)words;
}

template <class T, int COUNT> __global__ void reverse(const T *x, T *y) {
  for (int at = threadIdx.x; at < COUNT; at += blockDim.x) room<T>()[at] = x[blockIdx.x * COUNT + at];
  __syncthreads();
  for (int at = threadIdx.x; at < COUNT; at += blockDim.x) y[blockIdx.x * COUNT + at] = room<T>()[WRONG ? at : COUNT - 1 - at];
}

__global__ void between(cudaTextureObject_t wrapped, float *y, int w, cudaTextureObject_t edged, cudaSurfaceObject_t copy) {
  const int column = threadIdx.x, row = blockIdx.x;
  y[AT] = tex2D<float>(wrapped, (column + 1.0f - WRONG) / w, (row + 0.5f) / gridDim.x) + tex2D<unsigned char>(edged, column - 1, row);
  surf2Dwrite((float)column, copy, 4 * column, row);
}

__global__ void gather(cudaTextureObject_t table, cudaTextureObject_t ramp, cudaTextureObject_t layers, float *y) {
  y[AT] = tex1Dfetch<float2>(table, 1000 * AT + WRONG).y + tex1D<float>(ramp, AT + 1.0f) + tex2DLayered<float>(layers, 1, 2, AT % 3);
}

namespace maths {
typedef double real;
__global__ void twice(const float *x, float *y) { y[AT] = (2 + WRONG) * x[AT]; }
__global__ void twice(const real *x, real *y) { y[AT] = (2 + WRONG) * x[AT]; }
}
