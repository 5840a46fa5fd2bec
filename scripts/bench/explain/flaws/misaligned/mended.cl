#define HEADER 16
#define SAMPLE(packet, k) packets[(packet) * PITCH + HEADER + (k)]

__kernel void stack(__global const float *restrict packets, __global float *restrict sums) {
  const int i = get_global_id(0), first = i / 32 * DEPTH;
  float sum = 0;
  for (int packet = 0; packet < DEPTH; packet++)
    sum += SAMPLE(first + packet, i % 32);
  sums[i] = sum;
}
