extern "C" __global__ void ramp(float *to, const float *from, float slope, int count) {
  const int first = (blockIdx.x * block_size_x + threadIdx.x) * STRIP;
  for (int i = first; i < min(first + STRIP, count); i++) to[i] = slope * from[i] + 1;
}
