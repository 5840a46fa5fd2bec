// The dot product, wholly on the device: dot_groups leaves one sum for each work-group, and one
// group of dot_total adds those. `scratch` holds one scalar for each work-item of a group.

// The result is valid in the group's first work-item. The size need not be a power of two.
static inline real group_sum(real value, __local real *scratch, uint id, uint size) {
  scratch[id] = value;
  while (size > 1) {
    const uint kept = (size + 1) / 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id + kept < size) scratch[id] += scratch[id + kept];
    size = kept;
  }
  return id == 0 ? scratch[0] : 0;
}

__kernel void dot_groups(SOURCE a, SOURCE b, __global real *partials, __local real *scratch, ulong n) {
  const size_t whole = WHOLE_ELEMENTS(n);
  element lanes = 0;
  real sum = 0;

  if (position(ITEMS - 1) < whole) {
    // Four sums, so that an addition need not wait for the one before.
    element second = 0, third = 0, fourth = 0;
    int k = 0;
    for (; k + 4 <= ITEMS; k += 4) {
      lanes += LOAD(a, k) * LOAD(b, k);
      second += LOAD(a, k + 1) * LOAD(b, k + 1);
      third += LOAD(a, k + 2) * LOAD(b, k + 2);
      fourth += LOAD(a, k + 3) * LOAD(b, k + 3);
    }
    for (; k < ITEMS; k++) lanes += LOAD(a, k) * LOAD(b, k);
    lanes += second + (third + fourth);
  } else {
    for (int k = 0; k < ITEMS; k++) {
      if (position(k) < whole) lanes += LOAD(a, k) * LOAD(b, k);
#if BUFFERS && WIDTH > 1
      if (position(k) == whole)
        for (size_t i = whole * WIDTH; i < n; i++) sum += SCALARS(a)[i] * SCALARS(b)[i];
#endif
    }
  }

  union {
    element whole;
    real scalars[WIDTH];
  } parts = {lanes};
#pragma unroll
  for (int i = 0; i < WIDTH; i++) sum += parts.scalars[i];

  const uint id = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  sum = group_sum(sum, scratch, id, get_local_size(0) * get_local_size(1) * get_local_size(2));
  if (id == 0)
    partials[(get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0)] = sum;
}

__kernel void dot_total(__global const real *partials, __global real *total, __local real *scratch, ulong count) {
  const uint id = get_local_id(0);
  real sum = 0;
#pragma unroll 16
  for (size_t i = id; i < count; i += get_local_size(0)) sum += partials[i];
  sum = group_sum(sum, scratch, id, get_local_size(0));
  if (id == 0) *total = sum;
}
