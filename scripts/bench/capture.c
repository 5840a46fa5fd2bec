// Given a device's name and 0, prints the steps that make its kernel take 100 µs, and that time. Given the steps, prints
// the wall time of a launch with a wait after each, and then without. The first launch, which a capture records, is in
// neither.
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LAUNCHES = 1000, ITEMS = 4096, PROFILING = 2, CL_DEVICE_NAME = 0x102b, CL_START = 0x1282, CL_END };
static const double WANTED_SECONDS = 100e-6;
static const char *SOURCE =
    "kernel void spin(global float *y, int steps) {\n  float x = y[get_global_id(0)];\n"
    "  for (int step = 0; step < steps; step++) x = x * 0.5f + 1;\n  y[get_global_id(0)] = x;\n}\n";

// Each argument is a word, so that this needs neither OpenCL's headers nor its library to build.
typedef intptr_t word;
static void *loader;
#define FUNCTION(name) ((word (*)(word, ...))dlsym(loader, "cl" #name))
#define CL(name, first, ...) FUNCTION(name)((word)(first), ##__VA_ARGS__)

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static word device_named(const char *wanted) {
  word platforms[16], devices[16];
  unsigned platform_count = 0, count;
  char name[512];
  CL(GetPlatformIDs, 16, platforms, &platform_count);
  for (unsigned platform = 0; platform < platform_count; platform++) {
    if ((int)CL(GetDeviceIDs, platforms[platform], 0xffffffffl, 16l, devices, &count)) continue;
    for (unsigned at = 0; at < count; at++)
      if (!(int)CL(GetDeviceInfo, devices[at], CL_DEVICE_NAME, sizeof name, name, NULL) && strstr(name, wanted))
        return devices[at];
  }
  fprintf(stderr, "the system's loader does not list %s\n", wanted);
  exit(1);
}

static const size_t items = ITEMS;

static double kernel_seconds(word queue, word kernel) {
  double least = 1e9;
  for (int turn = 0; turn < 20; turn++) {
    word event;
    uint64_t start, end;
    CL(EnqueueNDRangeKernel, queue, kernel, 1l, NULL, &items, NULL, 0l, NULL, &event);
    CL(Finish, queue);
    CL(GetEventProfilingInfo, event, CL_START, sizeof start, &start, NULL);
    CL(GetEventProfilingInfo, event, CL_END, sizeof end, &end, NULL);
    if ((end - start) / 1e9 < least) least = (end - start) / 1e9;
  }
  return least;
}

int main(int count, char **given) {
  if (count < 3 || !(loader = dlopen("libOpenCL.so.1", RTLD_NOW)))
    return fputs("there is no libOpenCL.so.1\n", stderr), 1;
  word device = device_named(given[1]), context = CL(CreateContext, NULL, 1l, &device, NULL, NULL, NULL);
  word program = CL(CreateProgramWithSource, context, 1l, &SOURCE, NULL, NULL);
  if ((int)CL(BuildProgram, program, 0l, NULL, "", NULL, NULL)) return fputs("the kernel does not build\n", stderr), 1;
  word kernel = CL(CreateKernel, program, "spin", NULL);
  word y = CL(CreateBuffer, context, 0x21l, 4 * items, calloc(items, 4), NULL);
  CL(SetKernelArg, kernel, 0l, sizeof y, &y);
  int steps = atoi(given[2]);
  if (steps == 0) {
    word profiled = CL(CreateCommandQueue, context, device, (word)PROFILING, NULL);
    double seconds = 0;
    while (seconds < WANTED_SECONDS) {
      steps += 1 + steps / 20;
      CL(SetKernelArg, kernel, 1l, sizeof steps, &steps);
      seconds = kernel_seconds(profiled, kernel);
    }
    return printf("%d %g\n", steps, seconds), 0;
  }

  word queue = CL(CreateCommandQueue, context, device, 0l, NULL);
  word (*set)(word, ...) = FUNCTION(SetKernelArg), (*launch)(word, ...) = FUNCTION(EnqueueNDRangeKernel);
  word (*finish)(word, ...) = FUNCTION(Finish);
  // The first pass warms up.
  for (int pass = 0; pass < 3; pass++) {
    double start = now();
    for (int turn = 0; turn < LAUNCHES; turn++) {
      set(kernel, 1l, sizeof steps, &steps);
      if ((int)launch(queue, kernel, 1l, NULL, &items, NULL, 0l, NULL, NULL))
        return fputs("a launch failed\n", stderr), 1;
      if (pass == 1) finish(queue);
    }
    finish(queue);
    if (pass > 0) printf("%g ", (now() - start) / LAUNCHES);
  }
}
