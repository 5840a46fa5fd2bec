template <typename T> __device__ void brighten_pixel(T *picture, int w, int x, int y, T gain) {
  picture[y * w + x] *= gain; // FLAW: uncoalesced
}

__global__ void brighten(float *picture, int w, float gain) {
  const int y = blockIdx.x * blockDim.x + threadIdx.x;
  const int x = blockIdx.y * blockDim.y + threadIdx.y;
  brighten_pixel(picture, w, x, y, gain);
}
