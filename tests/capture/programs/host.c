// Ways in which a host program uses OpenCL. The first argument names one.
#include "host.h"

#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>

static char **arguments;

static void plain(void) {
  cl_mem y = ramp(N, 5, 0);
  cl_kernel kernel = axpy("axpy", ramp(N, 1, 0), y);
  for (int turn = 0; turn < 3; turn++) launch(queue, kernel, N);
  print_sum(y);
}

static cl_mem part_of(cl_mem whole, size_t first, size_t count) {
  cl_buffer_region region = {first * sizeof(float), count * sizeof(float)};
  return MADE(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
}

static void buffers(void) {
  cl_program program = built(
      "#define KERNEL(name, body) kernel void name(global float *a, global float *b) { int i = get_global_id(0); body; }\n"
      "KERNEL(disjoint, b[i] += a[i]) KERNEL(twice, a[i] += 1; b[i] *= a[i])\n"
      "KERNEL(overlapping, b[i] += 1; a[i + 256] *= b[i]) KERNEL(reversed, a[i] += 1; b[i + 256] *= a[i])\n"
      "KERNEL(hosted, b[i] += a[i]) KERNEL(closed, b[i] += a[i]) KERNEL(optional, b[i] = a ? 1 : 2)\n"
      "KERNEL(half_written, b[i] = a[i] / 1000) KERNEL(shifted, b[i] = i + get_global_offset(0))\n", NULL);
  cl_mem whole = ramp(4 * N, 1, 0), same = ramp(N, 2, 0), mapped = ramp(N, 0, CL_MEM_ALLOC_HOST_PTR);
  float *view = MADE(clEnqueueMapBuffer(queue, mapped, CL_TRUE, CL_MAP_WRITE, 0, 4 * N, 0, NULL, NULL, &status));
  view[3] = 77;
  OK(clEnqueueUnmapMemObject(queue, mapped, view, 0, NULL, NULL));
  struct { const char *name; cl_mem a, b; } cases[] = {
      {"disjoint", part_of(whole, N, N), part_of(whole, 3 * N, N)},
      {"twice", same, same},
      {"overlapping", part_of(whole, N, 2 * N), part_of(whole, N + 256, 2 * N)},
      {"reversed", part_of(whole, 256, N), whole},
      {"hosted", ramp(N, 3, CL_MEM_USE_HOST_PTR), mapped},
      {"closed", ramp(N, 4, CL_MEM_HOST_WRITE_ONLY), part_of(ramp(2 * N, 5, CL_MEM_HOST_NO_ACCESS), N, N)},
      {"optional", NULL, ramp(N, 6, 0)},
      {"half_written", ramp(N, 7, 0), ramp(4 * N, 1e6f, 0)},
      {"shifted", same, ramp(2 * N, 8, 0)},
  };
  for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
    cl_kernel kernel = kernel_of(program, cases[at].name);
    size_t items = N, offset = strcmp(cases[at].name, "shifted") ? 0 : 64;
    ARG(kernel, 0, cases[at].a);
    ARG(kernel, 1, cases[at].b);
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, &offset, &items, NULL, 0, NULL, NULL));
    OK(clReleaseKernel(kernel));
  }
  print_sum(whole);
}

static void *work(void *kernel) {
  cl_command_queue own = MADE(clCreateCommandQueueWithProperties(context, device, NULL, &status));
  for (int turn = 0; turn < 200; turn++) launch(own, kernel, N);
  OK(clFinish(own));
  return NULL;
}

static void threads(void) {
  pthread_t all[4];
  cl_mem x = ramp(N, 1, 0), y[4];
  cl_kernel kernels[4];
  for (int at = 0; at < 4; at++) kernels[at] = axpy(at % 2 ? "odd" : "even", x, y[at] = ramp(N, at, 0));
  for (int at = 0; at < 4; at++) pthread_create(&all[at], NULL, work, kernels[at]);
  for (int at = 0; at < 4; at++) pthread_join(all[at], NULL), print_sum(y[at]);
}

enum { RIVALS = 60 };
static cl_mem contested;
static _Atomic int is_over;
static pthread_barrier_t together;

/** Kernels that each add 1 to the one buffer. */
static cl_kernel *rivals(void) {
  static cl_kernel kernels[RIVALS];
  char source[RIVALS * 100] = "";
  for (int at = 0; at < RIVALS; at++)
    sprintf(source + strlen(source), "kernel void add%d(global float *y) { y[get_global_id(0)] += 1; }\n", at);
  OK(clCreateKernelsInProgram(built(source, ""), RIVALS, kernels, NULL));
  contested = ramp(N, 0, 0);
  for (int at = 0; at < RIVALS; at++) ARG(kernels[at], 0, contested);
  return kernels;
}

static void *fill_on(void *unused) {
  for (int turn = 0; !is_over; turn++) {
    float value = turn % 1000 * 100;
    OK(clEnqueueFillBuffer(queue, contested, &value, 4, 0, 4 * N, 0, NULL, NULL));
    if (turn % 64 == 0) OK(clFinish(queue));
  }
  return NULL;
}

static void filling(void) {
  cl_kernel *kernels = rivals();
  pthread_t others[3];
  for (int at = 0; at < 3; at++) pthread_create(&others[at], NULL, fill_on, NULL);
  for (int at = 0; at < RIVALS; at++) launch(queue, kernels[at], N);
  is_over = 1;
  for (int at = 0; at < 3; at++) pthread_join(others[at], NULL);
  OK(clFinish(queue));
}

static void *launch_half(void *kernels) {
  cl_command_queue own = MADE(clCreateCommandQueue(context, device, 0, &status));
  for (int at = 0; at < RIVALS / 2; at++) pthread_barrier_wait(&together), launch(own, ((cl_kernel *)kernels)[at], N);
  OK(clFinish(own));
  return NULL;
}

static void racing(void) {
  cl_kernel *kernels = rivals();
  pthread_t other;
  pthread_barrier_init(&together, NULL, 2);
  pthread_create(&other, NULL, launch_half, kernels + RIVALS / 2);
  launch_half(kernels);
  pthread_join(other, NULL);
}

static void *read_behind(void *gate) {
  float value;
  cl_command_queue own = MADE(clCreateCommandQueue(context, device, 0, &status));
  OK(clEnqueueReadBuffer(own, ramp(N, 1, 0), CL_TRUE, 0, 4, &value, 1, (cl_event *)&gate, NULL));
  return NULL;
}

/** Another thread is inside an enqueue that ends only after this one's launches. */
static void blocked(void) {
  cl_event gate = MADE(clCreateUserEvent(context, &status));
  pthread_t other;
  pthread_create(&other, NULL, read_behind, gate);
  usleep(100000);
  plain();
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  pthread_join(other, NULL);
}

/** The kernel's input is written, and its gate opened, only after it is enqueued. Its output is then overwritten. */
static void gated(void) {
  cl_command_queue_properties flags = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;
  cl_command_queue loose = MADE(clCreateCommandQueue(context, device, flags, &status));
  cl_mem x = ramp(N, 1, 0), y = ramp(N, 2, 0), result = ramp(N, 0, 0);
  cl_event gate = MADE(clCreateUserEvent(context, &status)), done, copied;
  size_t items = N;
  float seven = 7, zero = 0;
  OK(clEnqueueNDRangeKernel(loose, axpy("gated", x, y), 1, NULL, &items, NULL, 1, &gate, &done));
  OK(clEnqueueCopyBuffer(loose, y, result, 0, 0, 4 * N, 1, &done, &copied));
  OK(clEnqueueFillBuffer(loose, y, &zero, 4, 0, 4 * N, 1, &copied, NULL));
  OK(clEnqueueFillBuffer(queue, x, &seven, 4, 0, 4 * N, 0, NULL, NULL));
  OK(clFinish(queue));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(loose));
  cl_command_type type;
  cl_ulong end;
  OK(clGetEventInfo(done, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
  OK(clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
  printf("type %x\n", type);
  print_sum(result);
}

static _Atomic int is_called;
static void CL_CALLBACK launch_more(cl_event event, cl_int status, void *kernel) {
  launch(queue, kernel, N);
  is_called = 1;
}

static void callback(void) {
  cl_mem x = ramp(N, 1, 0), y = ramp(N, 2, 0);
  cl_kernel second = axpy("second", x, y);
  cl_event done;
  size_t items = N;
  OK(clEnqueueNDRangeKernel(queue, axpy("first", x, y), 1, NULL, &items, NULL, 0, NULL, &done));
  OK(clSetEventCallback(done, CL_COMPLETE, launch_more, second));
  OK(clFlush(queue));
  while (!is_called) usleep(1000);
  print_sum(y);
}

/** Prints what a program can see of its queue, its events, its build and its mistakes. */
static void curious(void) {
  cl_mem y = ramp(N, 2, 0);
  cl_kernel kernel = axpy("curious", ramp(N, 1, 0), y);
  size_t items = N, group = 1000;
  cl_event done;
  cl_ulong flags, time;
  printf("%d\n", clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));
  printf("%d\n", clEnqueueNDRangeKernel(NULL, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
  printf("%d %d\n", clSetKernelArg(kernel, 9, sizeof y, &y), clFinish(NULL));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, &done));
  OK(clWaitForEvents(1, &done));
  OK(clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof flags, &flags, NULL));
  printf("%d %d\n", (int)flags, clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
  print_sum(y);
}

/** One child before OpenCL is started, one program after, and a child that only leaves. */
static void children(void) {
  if (fork() == 0) start(), plain(), exit(0);
  wait(NULL);
  start();
  cl_mem y = ramp(N, 2, 0);
  launch(queue, axpy("parent", ramp(N, 1, 0), y), N);
  print_sum(y);
  if (fork() == 0) _exit(0);
  wait(NULL);
  execl(arguments[0], arguments[0], "plain", NULL);
}

static cl_program compiled(const char *source, const char *options, cl_program header) {
  cl_program program = from_source(source);
  const char *name = "lib/shared.h";
  OK(clCompileProgram(program, 0, NULL, options, 1, &header, &name, NULL, NULL));
  return program;
}

static void run_on_ramp(cl_kernel kernel) {
  cl_mem y = ramp(N, 1, 0);
  ARG(kernel, 0, y);
  launch(queue, kernel, N);
  print_sum(y);
}

/** Both files have a struct, a static function, a macro and a -D of one name. */
static void linked(void) {
  cl_program header = from_source("typedef struct { float low, high; } Range;\nfloat stretch(Range range, float x);\n");
  cl_program parts[] = {
      compiled("#include \"lib/shared.h\"\n#define BIAS 1\ntypedef struct { int n; } Own; static float step_of(void) { return STEP; }\n"
               "float stretch(Range range, float x) { Own own = {BIAS}; return range.low + x * range.high * step_of() * BOTH + own.n; }\n",
               "-DSTEP=2 -DBOTH=3", header),
      compiled("#include \"lib/shared.h\"\n#ifndef BIAS\n#define BIAS 7\n#endif\ntypedef struct { int n; } Own; static float step_of(void) { return -STEP; }\n"
               "kernel void linked(global float *y) { Range range = {BIAS, BOTH}; int i = get_global_id(0); y[i] = stretch(range, y[i]) + step_of(); }\n",
               "-DSTEP=5 -DBOTH=3", header),
  };
  run_on_ramp(kernel_of(MADE(clLinkProgram(context, 0, NULL, "", 2, parts, NULL, NULL, &status)), "linked"));
}

static void write_file(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  fputs(text, file);
  fclose(file);
}

/** The same source and options twice, with a header that is rewritten and then deleted. */
static void generated(void) {
  char source[4400], *here = getcwd(NULL, 0);
  mkdir("en-têtes", 0777), mkdir("en-têtes/deep", 0777);
  write_file("en-têtes/deep/outer.h", "#include \"../gain.h\"\n");
  write_file("absolute.h", "#define OFFSET 3 /* d\xe9" "calage */\r\n");
  snprintf(source, sizeof source,
           "#include <deep/outer.h>\n#include \"%s/absolute.h\"\n#ifdef NEVER\n#include \"absent.h\"\n#endif\n"
           "kernel void generated(global float *y) { y[get_global_id(0)] *= GAIN + OFFSET; }\n", here);
  for (int turn = 0; turn < 2; turn++) {
    write_file("en-têtes/gain.h", turn ? "#define GAIN 20\n" : "#define GAIN 10\n");
    cl_program program = built(source, "-I en-têtes");
    unlink("en-têtes/gain.h");
    run_on_ramp(kernel_of(program, "generated"));
  }
  unlink("absolute.h");
}

static void defines(void) {
  cl_program program = built(
      "#undef AGAIN\n#define AGAIN 4\n"
      "kernel void defines(global float *y) {\n  WIDE i = get_global_id(0);\n"
      "  y[i] = y[i] * HALF + SUM * 2 + OCTAL + TWICE(REAL) + FLAG + LETTER + AGAIN + SIZE + (MASK > 0) + THOUSAND / 16 EMPTY;\n}\n",
      "-D WIDE=\"unsigned int\" -DHALF=7/2 -DSUM=SIZE+1 -DSIZE=16 -DOCTAL=010 -DTWICE(x)=(2*(x)) -DREAL=1.5f -DFLAG -DLETTER='a' "
      "-DAGAIN=1 -DMASK=0x80000000 -DTHOUSAND=1e3 -DEMPTY= -cl-mad-enable");
  run_on_ramp(kernel_of(program, "defines"));
}

static void objects(void) {
  cl_program program = built("kernel void cloned(global float *y, float by) { y[get_global_id(0)] *= by; }\n"
                             "kernel void task(global float *y, float by) { y[0] += by; }\n", "");
  cl_kernel kernels[2];
  cl_mem y = ramp(N, 1, 0);
  OK(clCreateKernelsInProgram(program, 2, kernels, NULL));
  for (int at = 0; at < 2; at++) ARG(kernels[at], 0, y), ARG(kernels[at], 1, 3.0f);
  cl_kernel clone = MADE(clCloneKernel(kernels[0], &status));
  ARG(kernels[0], 1, 5.0f);
  launch(queue, clone, N);
  OK(clEnqueueTask(queue, kernels[1], 0, NULL, NULL));
  print_sum(y);
}

static void opaque(void) {
  cl_program program = built("kernel void from_binary(global float *y) { y[get_global_id(0)] += 1; }\n"
                             "kernel void with_svm(global float *y) { y[get_global_id(0)] = 1; }\n", "");
  size_t size;
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  const unsigned char *binary = malloc(size);
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  cl_program loaded = MADE(clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &status));
  OK(clBuildProgram(loaded, 0, NULL, "", NULL, NULL));
  run_on_ramp(kernel_of(loaded, "from_binary"));
  cl_kernel shared = kernel_of(program, "with_svm");
  OK(clSetKernelArgSVMPointer(shared, 0, clSVMAlloc(context, CL_MEM_READ_WRITE, 4 * N, 0)));
  launch(queue, shared, N);
  plain();
}

static void large(void) {
  cl_mem y = ramp(256 * N, 1, 0);
  launch(queue, axpy("large", ramp(256 * N, 2, 0), y), 256 * N);
  plain();
}

/** Overwrites its output with the same values at each launch. */
static void repeated(void) {
  cl_kernel kernel = kernel_of(built("kernel void repeated(global const float *x, global float *y) {\n"
                                     "  int i = get_global_id(0);\n  if (i < 1000) y[i] = 3 * x[i];\n}\n", ""), "repeated");
  cl_mem y = ramp(N, 9, 0);
  ARG(kernel, 0, ramp(N, 1, 0));
  ARG(kernel, 1, y);
  for (int turn = 0; turn < 2; turn++) launch(queue, kernel, N);
  print_sum(y);
}

/** It changes nothing, and never ends on other values. */
static void stuck(void) {
  run_on_ramp(kernel_of(built("kernel void stuck(volatile global float *y) {\n  while (y[0] != 1) {}\n  y[0] = 1;\n}\n", ""), "stuck"));
}

/** Names that are one file on macOS or Windows, or none. */
static void namesakes(void) {
  cl_program program = built("#define BODY(n) { int i = get_global_id(0); A[i] += n; a[i] *= 3; aux[i] -= A[i]; }\n"
                             "kernel void step_on(global float *A, global float *a, global float *aux) BODY(1)\n"
                             "kernel void STEP_ON(global float *A, global float *a, global float *aux) BODY(2)\n", "");
  cl_kernel kernels[2];
  OK(clCreateKernelsInProgram(program, 2, kernels, NULL));
  for (int at = 0; at < 6; at++) ARG(kernels[at / 3], at % 3, ramp(N, at, 0));
  for (int at = 0; at < 2; at++) launch(queue, kernels[at], N);
  OK(clFinish(queue));
}

/** The message of the first build is longer than Weir takes. */
static void verbose(void) {
  size_t length = 34 << 20;
  char *text = memset(calloc(length + 1, 1), ' ', length);
  cl_program part = compiled("kernel void verbose(global float *y) { y[get_global_id(0)] += 1; }", "", from_source(text));
  run_on_ramp(kernel_of(MADE(clLinkProgram(context, 0, NULL, "", 1, &part, NULL, NULL, &status)), "verbose"));
  plain();
}

static void crash(void) {
  plain();
  launch(queue, axpy("last", ramp(N, 1, 0), ramp(N, 2, 0)), N);
  *(volatile int *)0 = 1;
}

static void endless(void) {
  plain();
  pause();
}

int main(int count, char **given) {
#define WAY(name) if (!strcmp(given[1], #name)) return name(), 0;
  arguments = given;
  WAY(children)
  start();
  WAY(plain) WAY(buffers) WAY(threads) WAY(gated) WAY(callback) WAY(curious) WAY(linked) WAY(generated) WAY(defines)
  WAY(objects) WAY(opaque) WAY(large) WAY(repeated) WAY(crash) WAY(endless) WAY(filling) WAY(racing) WAY(blocked)
  WAY(stuck) WAY(namesakes) WAY(verbose)
  return 98;
}
