// Opens the loader that its argument names, and looks up each function, as programs do that also run without OpenCL.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <dlfcn.h>

static void *loader;
#define LOADED(name) ((__typeof__(&name))dlsym(loader, #name))
#define clGetPlatformIDs LOADED(clGetPlatformIDs)
#define clGetPlatformInfo LOADED(clGetPlatformInfo)
#define clGetDeviceIDs LOADED(clGetDeviceIDs)
#define clCreateContext LOADED(clCreateContext)
#define clCreateCommandQueue LOADED(clCreateCommandQueue)
#define clCreateProgramWithSource LOADED(clCreateProgramWithSource)
#define clBuildProgram LOADED(clBuildProgram)
#define clCreateKernel LOADED(clCreateKernel)
#define clCreateBuffer LOADED(clCreateBuffer)
#define clSetKernelArg LOADED(clSetKernelArg)
#define clEnqueueNDRangeKernel LOADED(clEnqueueNDRangeKernel)
#define clEnqueueReadBuffer LOADED(clEnqueueReadBuffer)
#include "host.h"

int main(int count, char **given) {
  if (!(loader = dlopen(given[1], RTLD_NOW | RTLD_LOCAL))) return 98;
  // The layer's own dlsym comes next after this program, and must not hide what comes after it.
  if (!dlsym(RTLD_NEXT, "clInitLayer") != !getenv("WEIR_CAPTURE") || !dlsym(RTLD_NEXT, "puts")) return 97;
  start();
  cl_mem y = ramp(N, 5, 0);
  cl_kernel kernel = axpy("axpy", ramp(N, 1, 0), y);
  for (int turn = 0; turn < 3; turn++) launch(queue, kernel, N);
  print_sum(y);
}
