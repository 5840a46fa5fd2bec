// Jacobi iteration for u'' = 0 on a ring, as two kernels that take turns.
__kernel void relax(__global const float *u, __global float *next, int n) {
  const int i = get_global_id(0);
  next[i] = 0.5f * (u[(i + n - 1) % n] + u[(i + 1) % n]);
}

__kernel void blend(__global float *u, __global const float *next, float omega) {
  const int i = get_global_id(0);
  u[i] += omega * (next[i] - u[i]);
}
