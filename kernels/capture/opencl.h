// The part of OpenCL's ABI that the layer uses, so that it builds without OpenCL's headers.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef void *handle;
/** An integer or a pointer that is only passed on. Linux gives each the same register or stack slot. */
typedef uintptr_t word;

#define QUERY handle object, uint32_t name, size_t room, void *value, size_t *size
#define EVENTS uint32_t waits, const handle *wait_list, handle *event
#define SIZES const size_t *

/** The functions that the layer calls: each one's place in the dispatch table, result, name and parameters. */
#define FUNCTIONS(F)                                                                                                 \
  F(1, int, GetPlatformInfo, QUERY)                                                                                  \
  F(3, int, GetDeviceInfo, QUERY)                                                                                    \
  F(9, handle, CreateCommandQueue, handle, handle, uint64_t, int *)                                                  \
  F(12, int, GetCommandQueueInfo, QUERY)                                                                             \
  F(14, handle, CreateBuffer, handle, word, word, word, int *)                                                       \
  F(18, int, ReleaseMemObject, handle)                                                                               \
  F(20, int, GetMemObjectInfo, QUERY)                                                                                \
  F(21, int, GetImageInfo, QUERY)                                                                                    \
  F(25, int, GetSamplerInfo, QUERY)                                                                                  \
  F(30, int, BuildProgram, handle, word, word, const char *, word, word)                                             \
  F(32, int, GetProgramInfo, QUERY)                                                                                  \
  F(35, int, CreateKernelsInProgram, handle, uint32_t, handle *, uint32_t *)                                         \
  F(38, int, SetKernelArg, handle, uint32_t, size_t, const void *)                                                   \
  F(39, int, GetKernelInfo, QUERY)                                                                                   \
  F(41, int, WaitForEvents, uint32_t, const handle *)                                                                \
  F(42, int, GetEventInfo, QUERY)                                                                                    \
  F(43, int, RetainEvent, handle)                                                                                    \
  F(44, int, ReleaseEvent, handle)                                                                                   \
  F(45, int, GetEventProfilingInfo, QUERY)                                                                           \
  F(46, int, Flush, handle)                                                                                          \
  F(47, int, Finish, handle)                                                                                         \
  F(48, int, EnqueueReadBuffer, handle, handle, uint32_t, size_t, size_t, void *, EVENTS)                            \
  F(50, int, EnqueueCopyBuffer, handle, handle, handle, size_t, size_t, size_t, EVENTS)                              \
  F(51, int, EnqueueReadImage, handle, handle, uint32_t, SIZES, SIZES, size_t, size_t, void *, EVENTS)               \
  F(54, int, EnqueueCopyImageToBuffer, handle, handle, handle, SIZES, SIZES, size_t, EVENTS)                         \
  F(59, int, EnqueueNDRangeKernel, handle, handle, uint32_t, SIZES, SIZES, SIZES, EVENTS)                            \
  F(83, int, SetMemObjectDestructorCallback, handle, void (*)(handle, void *), void *)                               \
  F(84, handle, CreateUserEvent, handle, int *)                                                                      \
  F(85, int, SetUserEventStatus, handle, int)                                                                        \
  F(98, int, CompileProgram, handle, word, word, const char *, uint32_t, const handle *, const char **, word, word)  \
  F(99, handle, LinkProgram, handle, word, word, const char *, uint32_t, const handle *, word, word, int *)          \
  F(123, handle, CreateCommandQueueWithProperties, handle, handle, const uint64_t *, int *)                          \
  F(134, int, SetKernelArgSVMPointer, handle, uint32_t, const void *)                                                \
  F(135, int, SetKernelExecInfo, handle, uint32_t, size_t, const void *)                                             \
  F(137, handle, CloneKernel, handle, int *)

#define DECLARE(place, result, name, ...) \
  enum { cl##name = place };              \
  typedef result (*cl##name##_type)(__VA_ARGS__);
FUNCTIONS(DECLARE)

/** The places of those that it only watches. */
enum {
  clCreateImage2D = 15, clCreateImage3D = 16, clCreateSampler = 22, clCreateProgramWithSource = 26,
  clCreateProgramWithBinary = 27, clCreateProgramWithIL = 138,
  clCreateKernel = 34, clEnqueueWriteBuffer = 49, clEnqueueWriteImage = 52, clEnqueueCopyImage = 53,
  clEnqueueCopyBufferToImage = 55, clEnqueueMapBuffer = 56, clEnqueueMapImage = 57, clEnqueueUnmapMemObject = 58,
  clEnqueueTask = 60, clCreateSubBuffer = 82, clEnqueueReadBufferRect = 86, clEnqueueWriteBufferRect = 87,
  clEnqueueCopyBufferRect = 88, clCreateImage = 96, clCreateProgramWithBuiltInKernels = 97, clEnqueueSVMMemcpy = 129,
  clCreateSamplerWithProperties = 133, clCreateBufferWithProperties = 146, clCreateImageWithProperties = 147,
  clEnqueueNativeKernel = 61, clEnqueueAcquireGLObjects = 72, clEnqueueReleaseGLObjects = 73, clEnqueueFillBuffer = 102,
  clEnqueueFillImage = 103, clEnqueueMigrateMemObjects = 104, clEnqueueAcquireEGLObjectsKHR = 120,
  clEnqueueReleaseEGLObjectsKHR = 121, clEnqueueSVMMemFill = 130, clEnqueueSVMMap = 131, clEnqueueSVMUnmap = 132,
  clEnqueueSVMMigrateMem = 139,
};

/** The length of a dispatch table, by the version of OpenCL. */
enum { ENTRIES_1_2 = 109, ENTRIES_2_0 = 136, ENTRIES_2_1 = 144, ENTRIES_3_0 = 149 };

enum {
  CL_COMPLETE = 0, CL_OUT_OF_HOST_MEMORY = -6, CL_PROFILING_INFO_NOT_AVAILABLE = -7, CL_INVALID_VALUE = -30,
  CL_INVALID_EVENT = -58, CL_QUEUE_PROFILING_ENABLE = 2,
  CL_MEM_READ_WRITE = 1, CL_MEM_HOST_WRITE_ONLY = 1 << 7, CL_MEM_HOST_NO_ACCESS = 1 << 9,
  CL_PLATFORM_VERSION = 0x901, CL_DEVICE_NAME = 0x102b, CL_DEVICE_VERSION = 0x102f, CL_DEVICE_EXTENSIONS = 0x1030,
  CL_QUEUE_DEVICE = 0x1091, CL_QUEUE_PROPERTIES = 0x1093,
  CL_MEM_OBJECT_BUFFER = 0x10f0, CL_MEM_OBJECT_IMAGE1D_ARRAY = 0x10f5,
  CL_MEM_TYPE = 0x1100, CL_MEM_FLAGS, CL_MEM_SIZE,
  CL_MEM_CONTEXT = 0x1106, CL_MEM_ASSOCIATED_MEMOBJECT, CL_MEM_OFFSET,
  CL_IMAGE_FORMAT = 0x1110, CL_IMAGE_ELEMENT_SIZE,
  CL_IMAGE_WIDTH = 0x1114, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH, CL_IMAGE_ARRAY_SIZE,
  CL_SAMPLER_NORMALIZED_COORDS = 0x1152, CL_SAMPLER_ADDRESSING_MODE, CL_SAMPLER_FILTER_MODE,
  CL_PROGRAM_SOURCE = 0x1164,
  CL_KERNEL_FUNCTION_NAME = 0x1190, CL_KERNEL_NUM_ARGS, CL_KERNEL_PROGRAM = 0x1194,
  CL_KERNEL_EXEC_INFO_SVM_PTRS = 0x11b6,
  CL_EVENT_COMMAND_QUEUE = 0x11d0, CL_EVENT_COMMAND_TYPE, CL_EVENT_COMMAND_EXECUTION_STATUS = 0x11d3,
  CL_PROFILING_COMMAND_START = 0x1282, CL_PROFILING_COMMAND_END,
  CL_LAYER_API_VERSION = 0x4240, CL_LAYER_API_VERSION_100 = 100,
};
