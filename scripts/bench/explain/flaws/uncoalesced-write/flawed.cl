__kernel void multiples(__global const float *restrict values, __global float *restrict out) {
  const int i = get_global_id(0);
  const float value = values[i];
  for (int k = 0; k < MULTIPLES; k++)
    out[i * MULTIPLES + k] = (k + 1) * value; // FLAW: uncoalesced
}
