size_t column(void) { return get_global_id(0) - (WRONG ? get_global_offset(0) : 0); }

kernel void stripe(constant int *weight, global int *o) {
  o[get_global_id(1) * 64 + get_global_id(0)] += weight[0] * column() + get_global_offset(1);
}
