// The type `real`.
//
// DOUBLE  0 or 1

#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define real double
#else
#define real float
#endif
