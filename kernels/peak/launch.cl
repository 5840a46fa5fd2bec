// The least that a launch can do and still be counted.

__kernel void count_launch(__global uint *launches) { launches[0] += 1; }
