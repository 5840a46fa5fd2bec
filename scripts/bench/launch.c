/*
 * The loop of the `pipeline` workload in C, to show what Weir's own launches cost. It needs no OpenCL or CUDA headers.
 *   launch ITEMS ITERATIONS BATCH opencl DEVICE PLATFORM SOURCE OPTIONS
 *   launch ITEMS ITERATIONS BATCH cuda DEVICE PTX PRODUCE CONSUME
 * Each line of output is a sample: the seconds of one iteration with sync=finish, flush and batch.
 */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PLATFORM_NAME = 0x902, DEVICE_NAME = 0x102b, COPY_HOST_PTR = 1 << 5, NON_BLOCKING = 1, MOST = 16, SAMPLES = 12 };
enum { PRODUCE, CONSUME };
enum { TOTALS, ITERATION, TABLE, BUFFERS };
typedef void *Handle;

static void *library;
static size_t items;
static Handle queue, kernels[2], buffers[BUFFERS];
static Handle *arguments[2][3] = {{&buffers[TABLE], &buffers[ITERATION]}, {&buffers[TOTALS], &buffers[ITERATION], &buffers[TABLE]}};

/* Each gives 0 for success. CUDA has no flush. */
static int (*launch)(int kernel), (*flush)(Handle), (*finish)(Handle);
static int (*enqueue_opencl)(Handle, Handle, unsigned, size_t *, size_t *, size_t *, unsigned, void *, void *);
static int (*enqueue_cuda)(Handle, int, int, int, int, int, int, int, Handle, Handle **, void *);

static void require(int holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "%s failed\n", what);
  exit(1);
}

static void *function(const char *name) {
  void *address = library ? dlsym(library, name) : NULL;
  require(address != NULL, name);
  return address;
}

#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__) = function(#name)

static Handle find_device(const char *platform_name, const char *device_name) {
  DECLARE(int, clGetPlatformIDs, unsigned, Handle *, unsigned *);
  DECLARE(int, clGetPlatformInfo, Handle, unsigned, size_t, char *, size_t *);
  DECLARE(int, clGetDeviceIDs, Handle, uint64_t, unsigned, Handle *, unsigned *);
  DECLARE(int, clGetDeviceInfo, Handle, unsigned, size_t, char *, size_t *);
  Handle platforms[MOST] = {0};
  char name[1024];
  clGetPlatformIDs(MOST, platforms, NULL);
  for (int p = 0; p < MOST && platforms[p]; p++) {
    Handle devices[MOST] = {0};
    if (clGetPlatformInfo(platforms[p], PLATFORM_NAME, sizeof name, name, NULL) || !strstr(name, platform_name)) continue;
    clGetDeviceIDs(platforms[p], 0xffffffff, MOST, devices, NULL);
    for (int d = 0; d < MOST && devices[d]; d++) {
      if (!clGetDeviceInfo(devices[d], DEVICE_NAME, sizeof name, name, NULL) && strstr(name, device_name)) return devices[d];
    }
  }
  require(0, "finding the device through the system's OpenCL loader");
  return NULL;
}

static int launch_opencl(int kernel) {
  return enqueue_opencl(queue, kernels[kernel], 1, NULL, &items, &items, 0, NULL, NULL);
}

static void open_opencl(char *device_name, char *platform_name, char *source, char *options) {
  library = dlopen("libOpenCL.so.1", RTLD_NOW);
  DECLARE(Handle, clCreateContext, void *, unsigned, Handle *, void *, void *, int *);
  DECLARE(Handle, clCreateCommandQueue, Handle, Handle, uint64_t, int *);
  DECLARE(Handle, clCreateProgramWithSource, Handle, unsigned, char **, size_t *, int *);
  DECLARE(int, clBuildProgram, Handle, unsigned, Handle *, char *, void *, void *);
  DECLARE(Handle, clCreateKernel, Handle, const char *, int *);
  DECLARE(Handle, clCreateBuffer, Handle, uint64_t, size_t, void *, int *);
  DECLARE(int, clSetKernelArg, Handle, unsigned, size_t, Handle *);
  Handle device = find_device(platform_name, device_name);
  Handle context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  Handle program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  require(!clBuildProgram(program, 1, &device, options, NULL, NULL), "clBuildProgram");
  for (int at = 0; at < BUFFERS; at++) buffers[at] = clCreateBuffer(context, COPY_HOST_PTR, 4 * items, calloc(items, 4), NULL);
  for (int kernel = PRODUCE; kernel <= CONSUME; kernel++) {
    kernels[kernel] = clCreateKernel(program, kernel == PRODUCE ? "produce" : "consume", NULL);
    for (int at = 0; at < 3 && arguments[kernel][at]; at++) clSetKernelArg(kernels[kernel], at, sizeof(Handle), arguments[kernel][at]);
  }
  launch = launch_opencl;
  enqueue_opencl = function("clEnqueueNDRangeKernel");
  flush = function("clFlush");
  finish = function("clFinish");
}

static int launch_cuda(int kernel) {
  return enqueue_cuda(kernels[kernel], 1, 1, 1, items, 1, 1, 0, queue, arguments[kernel], NULL);
}

static void open_cuda(char *device_name, char *ptx, char **entries) {
  library = dlopen("libcuda.so.1", RTLD_NOW);
  DECLARE(int, cuInit, unsigned);
  DECLARE(int, cuDeviceGetName, char *, int, int);
  DECLARE(int, cuDevicePrimaryCtxRetain, Handle *, int);
  DECLARE(int, cuCtxSetCurrent, Handle);
  DECLARE(int, cuStreamCreate, Handle *, unsigned);
  DECLARE(int, cuModuleLoadData, Handle *, char *);
  DECLARE(int, cuModuleGetFunction, Handle *, Handle, char *);
  DECLARE(int, cuMemAlloc_v2, Handle *, size_t);
  char name[1024];
  int device = -1;
  Handle context, module;
  require(!cuInit(0), "cuInit");
  do require(!cuDeviceGetName(name, sizeof name, ++device), "finding the device");
  while (!strstr(name, device_name));
  require(!cuDevicePrimaryCtxRetain(&context, device) && !cuCtxSetCurrent(context), "making a context");
  require(!cuStreamCreate(&queue, NON_BLOCKING) && !cuModuleLoadData(&module, ptx), "loading the PTX");
  for (int at = 0; at < BUFFERS; at++) cuMemAlloc_v2(&buffers[at], 4 * items);
  for (int kernel = PRODUCE; kernel <= CONSUME; kernel++) cuModuleGetFunction(&kernels[kernel], module, entries[kernel]);
  launch = launch_cuda;
  enqueue_cuda = function("cuLaunchKernel");
  finish = function("cuStreamSynchronize");
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

static double seconds_each(int iterations, int batch, int flushes) {
  const double started = now();
  for (int done = 1; done <= iterations; done++) {
    require(!launch(PRODUCE) && !launch(CONSUME), "a launch");
    if (flushes && flush) flush(queue);
    if (done % batch == 0) require(!finish(queue), "waiting");
  }
  return (now() - started) / iterations;
}

int main(int count, char **args) {
  require(count == 9, "reading the arguments");
  items = atoi(args[1]);
  const int iterations = atoi(args[2]), batch = atoi(args[3]);
  if (strcmp(args[4], "cuda")) open_opencl(args[5], args[6], args[7], args[8]);
  else open_cuda(args[5], args[6], &args[7]);

  seconds_each(iterations, batch, 0); /* Warms up. */
  for (int sample = 0; sample < SAMPLES; sample++) {
    printf("%.9g ", seconds_each(iterations, 1, 0));
    printf("%.9g ", seconds_each(iterations, iterations, 1));
    printf("%.9g\n", seconds_each(iterations, batch, 0));
  }
  return 0;
}
