template <typename T> __device__ void brighten_pixel(T *picture, int w, int x, int y, T gain) {
  picture[y * w + x] *= gain;
}

__global__ void brighten(float *picture, int w, float gain) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  brighten_pixel(picture, w, x, y, gain);
}
