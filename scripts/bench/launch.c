/*
 * The loop of the `pipeline` workload in C, to show what Weir's own launches cost.
 * Usage: launch PLATFORM DEVICE SOURCE OPTIONS ITEMS ITERATIONS BATCH finish|flush|batch
 * Prints the seconds of one iteration for each of several samples. It needs no OpenCL headers.
 */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PLATFORM_NAME = 0x902, DEVICE_NAME = 0x102b, COPY_HOST_PTR = 1 << 5, MOST = 16, SAMPLES = 8 };
typedef void *Handle;

static void require(int holds, const char *what) {
  if (holds) return;
  fprintf(stderr, "%s failed\n", what);
  exit(1);
}

static void *function(const char *name) {
  void *library = dlopen("libOpenCL.so.1", RTLD_NOW);
  void *address = library ? dlsym(library, name) : NULL;
  require(address != NULL, name);
  return address;
}

#define DECLARE(result, name, ...) result (*name)(__VA_ARGS__) = (result(*)(__VA_ARGS__))function(#name)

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

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

int main(int count, char **args) {
  DECLARE(Handle, clCreateContext, void *, unsigned, Handle *, void *, void *, int *);
  DECLARE(Handle, clCreateCommandQueue, Handle, Handle, uint64_t, int *);
  DECLARE(Handle, clCreateProgramWithSource, Handle, unsigned, char **, size_t *, int *);
  DECLARE(int, clBuildProgram, Handle, unsigned, Handle *, char *, void *, void *);
  DECLARE(Handle, clCreateKernel, Handle, const char *, int *);
  DECLARE(Handle, clCreateBuffer, Handle, uint64_t, size_t, void *, int *);
  DECLARE(int, clSetKernelArg, Handle, unsigned, size_t, Handle *);
  DECLARE(int, clEnqueueNDRangeKernel, Handle, Handle, unsigned, size_t *, size_t *, size_t *, unsigned, void *, void *);
  DECLARE(int, clFlush, Handle);
  DECLARE(int, clFinish, Handle);
  require(count == 9, "reading the arguments");
  size_t items = atoi(args[5]);
  const int iterations = atoi(args[6]), flushes = !strcmp(args[8], "flush");
  const int batch = flushes ? iterations : strcmp(args[8], "batch") ? 1 : atoi(args[7]);

  Handle device = find_device(args[1], args[2]);
  Handle context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  Handle queue = clCreateCommandQueue(context, device, getenv("PROF") ? 2 : 0, NULL);
  Handle program = clCreateProgramWithSource(context, 1, &args[3], NULL, NULL);
  require(!clBuildProgram(program, 1, &device, args[4], NULL, NULL), "clBuildProgram");
  Handle produce = clCreateKernel(program, "produce", NULL), consume = clCreateKernel(program, "consume", NULL);
  Handle totals_iteration_table[3];
  for (int at = 0; at < 3; at++) {
    totals_iteration_table[at] = clCreateBuffer(context, COPY_HOST_PTR, 4 * items, calloc(items, 4), NULL);
    clSetKernelArg(consume, at, sizeof(Handle), &totals_iteration_table[at]);
  }
  clSetKernelArg(produce, 0, sizeof(Handle), &totals_iteration_table[2]);
  clSetKernelArg(produce, 1, sizeof(Handle), &totals_iteration_table[1]);

  for (int sample = 0; sample <= SAMPLES; sample++) {
    const double started = now();
    for (int done = 1; done <= iterations; done++) {
      require(!clEnqueueNDRangeKernel(queue, produce, 1, NULL, &items, &items, 0, NULL, NULL), "produce");
      require(!clEnqueueNDRangeKernel(queue, consume, 1, NULL, &items, &items, 0, NULL, NULL), "consume");
      if (flushes) clFlush(queue);
      if (done % batch == 0) require(!clFinish(queue), "clFinish");
    }
    /* The first sample warms up. */
    if (sample > 0) printf("%.9g\n", (now() - started) / iterations);
  }
  return 0;
}
