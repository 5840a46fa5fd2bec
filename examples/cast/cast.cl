// Wrong on purpose: five floats are read as a float8, which is longer and more strictly aligned.
__kernel void sum_of_five(__global const float *src, __global float *dst) {
  const int id = get_global_id(0);
  float five[5];
  for (int k = 0; k < 5; k++) five[k] = src[5 * id + k];
  const float8 eight = *(float8 *)five;
  dst[id] = eight.s0 + eight.s1 + eight.s2 + eight.s3 + eight.s4;
}
