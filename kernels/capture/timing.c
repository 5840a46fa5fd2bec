// Times launches and transfers by their events, on queues that profile whether the program asked for it or not.
#include "layer.h"

#include <limits.h>
#include <time.h>

/** What atexit calls. That one is linked statically, which would tie the library to one glibc. */
int __cxa_atexit(void (*work)(void *), void *argument, void *library);

/** How many unfinished commands a wait looks past. Looking at all would take quadratic time. */
enum { PATIENCE = 64, MAX_PROPERTIES = 64, COLLECTION_NANOSECONDS = 2000000 };
/** No clock that runs shows less than this. Mesa 22.3 numbers each command's four stages in place of their times. */
enum { EARLIEST_NANOSECONDS = 1000 };

/** Oldest first. */
static struct command {
  struct command *next;
  handle event;
  uint64_t counter;
} *first, *last;
/** Threads that have taken commands off the list, and may put some back. */
static _Atomic int collectors;

uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000ull + time.tv_nsec;
}

int status_of(handle event) {
  int status = CL_INVALID_EVENT;
  CL(GetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
  return status;
}

void share_event(handle own, handle *event) {
  if (!event) return;
  CL(RetainEvent, own);
  *event = own;
}

static void at_exit(void *unused) {
  (void)unused;
  collect_times(INT_MAX);
  send_snapshots();
}

void time_command(handle event, uint64_t counter) {
  static _Atomic int commands;
  // Registered this late, it runs before the driver's own clean-up.
  if (!commands && commands++ == 0) __cxa_atexit(at_exit, NULL, NULL);
  struct command *command = malloc(sizeof *command);
  if (!command) return (void)CL(ReleaseEvent, event);
  *command = (struct command){NULL, event, counter};
  pthread_mutex_lock(&lock);
  *(first ? &last->next : &first) = command;
  last = command;
  pthread_mutex_unlock(&lock);
}

static void add_time(struct command *command) {
  uint64_t start = 0, end = 0;
  CL(GetEventProfilingInfo, command->event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
  CL(GetEventProfilingInfo, command->event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
  if (start >= EARLIEST_NANOSECONDS && end > start) counters[command->counter].nanoseconds += end - start;
}

int collect_times(int patience) {
  pthread_mutex_lock(&lock);
  struct command *taken = first, *tail = last, *kept = NULL, **link = &taken;
  first = NULL;
  int is_alone = !collectors;
  if (taken) collectors++;
  pthread_mutex_unlock(&lock);
  if (!taken) return is_alone;
  while (*link && patience > 0) {
    struct command *command = *link;
    int status = status_of(command->event);
    if (status > CL_COMPLETE) {
      // A driver may hold a command back until its queue is flushed.
      if (is_recording) CL(Flush, (handle)NUMBER(GetEventInfo, command->event, CL_EVENT_COMMAND_QUEUE));
      kept = command, link = &command->next, patience--;
      continue;
    }
    if (status == CL_COMPLETE && command->counter != UNTIMED) add_time(command);
    CL(ReleaseEvent, command->event);
    *link = command->next;
    if (command == tail) tail = kept;
    free(command);
  }
  if (!taken) {
    collectors--;
    return is_alone;
  }
  pthread_mutex_lock(&lock);
  tail->next = first;
  if (!first) last = tail;
  first = taken;
  collectors--;
  pthread_mutex_unlock(&lock);
  return 0;
}

void forget_times(void) {
  first = NULL;
  collectors = 0;
}

void settle(void) {
  // The device is idle now, so in a tight loop the next launch collects the times, while its kernel runs.
  static _Atomic uint64_t next_collection;
  if (now() >= next_collection) {
    collect_times(PATIENCE);
    next_collection = now() + COLLECTION_NANOSECONDS;
  }
  send_snapshots();
}

static int finish(handle queue) {
  int status = CL(Finish, queue);
  settle();
  return status;
}

static int wait_for_events(uint32_t count, const handle *events) {
  int status = ((clWaitForEvents_type)table_of(count && events ? *events : NULL)[clWaitForEvents])(count, events);
  settle();
  return status;
}

static void enqueued(handle own, handle *event, uint64_t counter) {
  if (!own) return end_enqueue();
  share_event(own, event);
  int has_ended = status_of(own) <= CL_COMPLETE;
  if (counter != UNTIMED) counters[counter].count++;
  time_command(own, counter);
  end_enqueue();
  collect_times(1);
  if (has_ended) settle();
}

/** With the count of parameters between the queue and the event. */
#define COPIES(F)                                                                                            \
  F(EnqueueReadBuffer, 7) F(EnqueueWriteBuffer, 7) F(EnqueueCopyBuffer, 7) F(EnqueueSVMMemcpy, 6)            \
  F(EnqueueReadBufferRect, 12) F(EnqueueWriteBufferRect, 12) F(EnqueueCopyBufferRect, 11)                    \
  F(EnqueueReadImage, 9) F(EnqueueWriteImage, 9) F(EnqueueCopyImage, 7) F(EnqueueCopyImageToBuffer, 7)       \
  F(EnqueueCopyBufferToImage, 7) F(EnqueueUnmapMemObject, 4)
#define MAPS(F) F(EnqueueMapBuffer, 7) F(EnqueueMapImage, 9)
/** No transfers, but they too can change memory. A buffer may lie in shared virtual memory. */
#define OTHERS(F)                                                                                            \
  F(EnqueueFillBuffer, 7) F(EnqueueFillImage, 6) F(EnqueueMigrateMemObjects, 5) F(EnqueueNativeKernel, 8)    \
  F(EnqueueSVMMemFill, 6) F(EnqueueSVMMap, 6) F(EnqueueSVMUnmap, 3) F(EnqueueSVMMigrateMem, 6)               \
  F(EnqueueAcquireGLObjects, 4) F(EnqueueReleaseGLObjects, 4)                                                \
  F(EnqueueAcquireEGLObjectsKHR, 4) F(EnqueueReleaseEGLObjectsKHR, 4)

#define DEFINE(name, count, result, LAST, counter)                                                 \
  static result name(handle queue, WORDS_##count(word), handle *event LAST(word)) {                \
    result (*call)(handle, WORDS_##count(word), handle * LAST(word)) = table_of(queue)[cl##name];  \
    handle own = NULL;                                                                             \
    begin_enqueue();                                                                               \
    result outcome = call(queue, WORDS_##count(), &own LAST());                                    \
    enqueued(own, event, counter);                                                                 \
    return outcome;                                                                                \
  }
#define NO_MORE(type)
#define STATUS(type) , type status
#define DEFINE_COPY(name, count) DEFINE(name, count, int, NO_MORE, TRANSFERS)
#define DEFINE_MAP(name, count) DEFINE(name, count, void *, STATUS, TRANSFERS)
#define DEFINE_OTHER(name, count) DEFINE(name, count, int, NO_MORE, UNTIMED)
COPIES(DEFINE_COPY)
MAPS(DEFINE_MAP)
OTHERS(DEFINE_OTHER)

static handle noted(handle queue, uint64_t asked) {
  remember(queue, asked & CL_QUEUE_PROFILING_ENABLE ? UNKNOWN : UNPROFILED_QUEUE, NULL);
  return queue;
}

static handle create_queue(handle context, handle device, uint64_t flags, int *status) {
  handle queue = CL(CreateCommandQueue, context, device, flags | CL_QUEUE_PROFILING_ENABLE, status);
  return noted(queue ? queue : CL(CreateCommandQueue, context, device, flags, status), flags);
}

static handle create_queue_with_properties(handle context, handle device, const uint64_t *given, int *status) {
  uint64_t properties[MAX_PROPERTIES + 3] = {CL_QUEUE_PROPERTIES}, flags = 0;
  for (size_t from = 0, to = 2; given && given[from] && to < MAX_PROPERTIES; from += 2) {
    if (given[from] == CL_QUEUE_PROPERTIES) flags = given[from + 1];
    else properties[to++] = given[from], properties[to++] = given[from + 1];
  }
  properties[1] = flags | CL_QUEUE_PROFILING_ENABLE;
  handle queue = CL(CreateCommandQueueWithProperties, context, device, properties, status);
  return noted(queue ? queue : CL(CreateCommandQueueWithProperties, context, device, given, status), flags);
}

/** The program sees the queue that it asked for. */
static int queue_info(QUERY) {
  int status = CL(GetCommandQueueInfo, object, name, room, value, size);
  if (!status && value && name == CL_QUEUE_PROPERTIES && recall(object).kind == UNPROFILED_QUEUE)
    *(uint64_t *)value &= ~(uint64_t)CL_QUEUE_PROFILING_ENABLE;
  return status;
}

static handle launch_behind(handle event) {
  struct object object = recall(event);
  return object.kind == STAND_IN_EVENT ? object.record : event;
}

static int event_info(QUERY) {
  int status = CL(GetEventInfo, name == CL_EVENT_COMMAND_TYPE ? launch_behind(object) : object, name, room, value, size);
  if (!status && value && name == CL_EVENT_COMMAND_EXECUTION_STATUS && *(int *)value == CL_COMPLETE) settle();
  return status;
}

static int profiling_info(QUERY) {
  if (object && recall((handle)NUMBER(GetEventInfo, object, CL_EVENT_COMMAND_QUEUE)).kind == UNPROFILED_QUEUE)
    return CL_PROFILING_INFO_NOT_AVAILABLE;
  return CL(GetEventProfilingInfo, launch_behind(object), name, room, value, size);
}

#define LIST(name, count) [cl##name] = name,
hooks timing_hooks = {
    [clFinish] = finish,
    [clWaitForEvents] = wait_for_events,
    [clCreateCommandQueue] = create_queue,
    [clCreateCommandQueueWithProperties] = create_queue_with_properties,
    [clGetCommandQueueInfo] = queue_info,
    [clGetEventInfo] = event_info,
    [clGetEventProfilingInfo] = profiling_info,
    COPIES(LIST) MAPS(LIST) OTHERS(LIST)
};
