// Follows each kernel object's arguments, and counts its launches.
#include "layer.h"

static struct kernel *record_of(handle kernel) {
  struct object object = recall(kernel);
  return object.kind == KERNEL ? object.record : NULL;
}

static void set(struct kernel *kernel, uint32_t index, struct argument given) {
  if (!kernel || index >= kernel->count) return;
  struct argument *argument = &kernel->args[index];
  void *bytes = realloc(argument->bytes, given.bytes ? given.size + 1 : 1);
  if (bytes && given.bytes) memcpy(bytes, given.bytes, given.size);
  *argument = (struct argument){bytes ? given.kind : UNSET, given.size, bytes};
}

/** A record lives until the driver uses its kernel's address again. */
static handle created(handle kernel) {
  if (!kernel) return NULL;
  uint32_t count = NUMBER(GetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
  struct kernel *record = calloc(1, sizeof *record + count * sizeof *record->args);
  if (record) record->count = count;
  struct object before = remember(kernel, KERNEL, record);
  struct kernel *old = before.kind == KERNEL ? before.record : NULL;
  for (uint32_t at = 0; old && at < old->count; at++) free(old->args[at].bytes);
  free(old);
  return kernel;
}

static handle create_kernel(handle program, WORDS_2(word)) {
  handle (*create)(handle, WORDS_2(word)) = table_of(program)[clCreateKernel];
  return created(create(program, WORDS_2()));
}

static int create_kernels(handle program, uint32_t room, handle *kernels, uint32_t *count) {
  uint32_t own = 0;
  if (!count) count = &own;
  int status = CL(CreateKernelsInProgram, program, room, kernels, count);
  for (uint32_t at = 0; !status && kernels && at < *count && at < room; at++) created(kernels[at]);
  return status;
}

static handle clone_kernel(handle kernel, int *status) {
  handle clone = created(CL(CloneKernel, kernel, status));
  struct kernel *from = record_of(kernel), *to = record_of(clone);
  if (!from || !to) return clone;
  to->uses_svm = from->uses_svm;
  for (uint32_t at = 0; at < from->count; at++) {
    struct argument argument = from->args[at];
    set(to, at, (struct argument){argument.kind, argument.size, argument.kind == BYTES ? argument.bytes : NULL});
  }
  return clone;
}

static int set_argument(handle kernel, uint32_t index, size_t size, const void *value) {
  int status = CL(SetKernelArg, kernel, index, size, value);
  if (!status) set(record_of(kernel), index, (struct argument){value ? BYTES : LOCAL, size, (void *)value});
  return status;
}

static int set_svm_argument(handle kernel, uint32_t index, const void *pointer) {
  int status = CL(SetKernelArgSVMPointer, kernel, index, pointer);
  if (!status) set(record_of(kernel), index, (struct argument){SVM, 0, NULL});
  return status;
}

static int set_exec_info(handle kernel, uint32_t name, size_t size, const void *value) {
  int status = CL(SetKernelExecInfo, kernel, name, size, value);
  struct kernel *record = record_of(kernel);
  if (!status && record && name == CL_KERNEL_EXEC_INFO_SVM_PTRS) record->uses_svm = 1;
  return status;
}

int enqueue(const struct launch *it, EVENTS) {
  return CL(EnqueueNDRangeKernel, it->queue, it->kernel, it->rank, it->offset, it->global, it->local, waits, wait_list,
            event);
}

int enqueue_timed(const struct launch *launch, uint64_t counter, EVENTS) {
  handle own = NULL;
  begin_enqueue();
  int status = enqueue(launch, waits, wait_list, &own);
  // Before this launch is on the list, which saves asking the driver whether it has ended already.
  collect_times(1);
  if (!status && own) share_event(own, event), time_command(own, counter);
  end_enqueue();
  return status;
}

static int launch_kernel(handle queue, handle kernel, uint32_t rank, const size_t *offset, const size_t *global,
                         const size_t *local, EVENTS) {
  struct launch launch = {queue, kernel, rank, offset, global, local};
  struct kernel *record = record_of(kernel);
  if (record && !record->function.id) record->function = function_of(kernel);
  int has_work = queue && global && rank >= 1 && rank <= 3;
  for (uint32_t axis = 0; has_work && axis < rank; axis++) has_work = global[axis] > 0;
  if (!record || !record->function.id || !has_work) return enqueue_timed(&launch, UNTIMED, waits, wait_list, event);

  struct answer function = record->function;
  int status = ++counters[function.id].count == function.launch
                   ? enqueue_recorded(&launch, record, waits, wait_list, event)
                   : enqueue_timed(&launch, function.id, waits, wait_list, event);
  if (status) counters[function.id].count--;
  send_snapshots();
  return status;
}

static int launch_task(handle queue, handle kernel, EVENTS) {
  static const size_t one = 1;
  return launch_kernel(queue, kernel, 1, NULL, &one, &one, waits, wait_list, event);
}

hooks launch_hooks = {
    [clCreateKernel] = create_kernel,
    [clCreateKernelsInProgram] = create_kernels,
    [clCloneKernel] = clone_kernel,
    [clSetKernelArg] = set_argument,
    [clSetKernelArgSVMPointer] = set_svm_argument,
    [clSetKernelExecInfo] = set_exec_info,
    [clEnqueueNDRangeKernel] = launch_kernel,
    [clEnqueueTask] = launch_task,
};
