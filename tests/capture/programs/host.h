// What the tests' host programs share. Any error of OpenCL ends the program with status 99.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define N 1024
#define OK(status) require(status, __LINE__)
#define MADE(call) ({ cl_int status = 0; __auto_type made = call; OK(status); made; })
#define ARG(kernel, index, value) ({ __auto_type held = value; OK(clSetKernelArg(kernel, index, sizeof held, &held)); })

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static void require(cl_int status, int line) {
  if (status) fprintf(stderr, "OpenCL error %d at line %d\n", status, line), exit(99);
}

/** PLATFORM is a part of the platform's name. */
static void start(void) {
  cl_platform_id platforms[8];
  cl_uint count, at = 0;
  char name[256] = "";
  OK(clGetPlatformIDs(8, platforms, &count));
  for (; at < count; at++) {
    OK(clGetPlatformInfo(platforms[at], CL_PLATFORM_NAME, sizeof name, name, NULL));
    if (strstr(name, getenv("PLATFORM") ?: "Portable")) break;
  }
  OK(at == count ? CL_INVALID_PLATFORM : clGetDeviceIDs(platforms[at], CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &status));
  queue = MADE(clCreateCommandQueue(context, device, 0, &status));
}

static cl_program from_source(const char *source) {
  return MADE(clCreateProgramWithSource(context, 1, &source, NULL, &status));
}

static cl_program built(const char *source, const char *options) {
  cl_program program = from_source(source);
  OK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
  return program;
}

static cl_kernel kernel_of(cl_program program, const char *name) { return MADE(clCreateKernel(program, name, &status)); }

/** Of `count` floats that rise from `first`. */
static cl_mem ramp(size_t count, float first, cl_mem_flags flags) {
  float *values = aligned_alloc(4096, (count * sizeof *values + 4095) / 4096 * 4096);
  for (size_t at = 0; at < count; at++) values[at] = first + at * 0.25f;
  if (!(flags & CL_MEM_USE_HOST_PTR)) flags |= CL_MEM_COPY_HOST_PTR;
  return MADE(clCreateBuffer(context, flags, count * sizeof *values, values, &status));
}

static void launch(cl_command_queue on, cl_kernel kernel, size_t items) {
  OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
}

static void print_sum(cl_mem buffer) {
  float values[N];
  double sum = 0;
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
  for (int at = 0; at < N; at++) sum += values[at];
  printf("sum %.2f\n", sum);
  fflush(stdout);
}

/** `NAME` sets `y` to `2 * x + y`, and is ready to launch. */
static cl_kernel axpy(const char *name, cl_mem x, cl_mem y) {
  char source[256];
  snprintf(source, sizeof source,
           "kernel void %s(global const float *x, global float *y) {\n"
           "  int i = get_global_id(0);\n  y[i] = 2 * x[i] + y[i];\n}\n", name);
  cl_kernel kernel = kernel_of(built(source, ""), name);
  ARG(kernel, 0, x);
  ARG(kernel, 1, y);
  return kernel;
}
