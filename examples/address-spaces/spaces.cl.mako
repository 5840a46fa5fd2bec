## One function for global, local and constant pointers: the loop stamps out dot_global, dot_local and dot_constant.
%for space in ["global", "local", "constant"]:
float dot_${space}(__${space} const float *values, __constant float *weights) {
  float sum = 0;
  for (int k = 0; k < ${taps}; k++) sum += values[k] * weights[k];
  return sum;
}

%endfor
// A filter, divided by the energy of its weights. It reads the signal in place, or from a local tile.
__kernel void filter(__global const float *x, __constant float *weights, __global float *y) {
%if signal == "local":
  __local float tile[${group + taps}];
  __global const float *start = x + get_group_id(0) * ${group};
  for (int k = get_local_id(0); k < ${group + taps}; k += ${group}) tile[k] = start[k];
  barrier(CLK_LOCAL_MEM_FENCE);
  const float sum = dot_local(tile + get_local_id(0), weights);
%else:
  const float sum = dot_global(x + get_global_id(0), weights);
%endif
  y[get_global_id(0)] = sum / dot_constant(weights, weights);
}
