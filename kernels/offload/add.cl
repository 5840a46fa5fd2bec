// The vector add that everybody ports first. One work-item adds one element, from `first` on.
// It has no bounds guard, which would stop CPU compilers from vectorising it: launches cover the arrays exactly.
__kernel void add(__global const float *restrict a, __global const float *restrict b, __global float *restrict c,
                  uint first) {
  const size_t i = first + get_global_id(0);
  c[i] = a[i] + b[i];
}
