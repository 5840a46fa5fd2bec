// Sets every element of a buffer to one value. There is a kernel for each size of element.
#define FILL(TYPE, BYTES) \
  __kernel void fill_##BYTES(__global TYPE *values, TYPE value, ulong count) { \
    if (get_global_id(0) < count) values[get_global_id(0)] = value; \
  }

FILL(uchar, 1)
FILL(ushort, 2)
FILL(uint, 4)
FILL(ulong, 8)
