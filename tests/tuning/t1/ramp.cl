// out = slope * in + 1, with STRIP elements for each work-item. ramp(a, b) in a comment is no signature.
__kernel __attribute__((reqd_work_group_size(block_size_x, 1, 1)))
void ramp(__global float *restrict out, /* read, only */ __global const float *in, const float slope, int count) {
  const int first = get_global_id(0) * STRIP;
  for (int i = first; i < min(first + STRIP, count); i++) out[i] = slope * in[i] + 1;
}
