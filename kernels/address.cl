// Where a buffer lies, as a kernel sees it.
__kernel void address_of(__global const char *buffer, __global ulong *address) {
  *address = (ulong)buffer;
}
