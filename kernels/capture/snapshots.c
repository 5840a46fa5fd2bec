// Reads a launch's arrays before and after it. A launch may depend on something that the program does only later, such
// as setting a user event. So nothing here blocks, every wait has an end, and an unfinished snapshot is sent later.
#include "layer.h"

enum { BEFORE, AFTER };
static const uint64_t IDLE_NANOSECONDS = 2e9, LAUNCH_NANOSECONDS = 5e9, ENQUEUE_NANOSECONDS = 1e8;

static struct snapshot {
  struct snapshot *next;
  size_t function;
  int status;
  /** Each command waits for the one before, since the queue may be out of order. */
  handle last;
  uint32_t count;
  struct array arrays[];
} *_Atomic unsent;
static _Atomic int open_user_events;

struct chain {
  struct snapshot *snapshot;
  uint32_t waits;
  const handle *wait_list;
};

/** Takes over the event of a command that was enqueued with this status. */
static int extend(struct chain *chain, int status, handle *event) {
  struct snapshot *snapshot = chain->snapshot;
  if (status) return snapshot->status = status;
  if (snapshot->last) CL(ReleaseEvent, snapshot->last);
  snapshot->last = *event;
  chain->waits = 1;
  chain->wait_list = &snapshot->last;
  return 0;
}
#define THEN(name, ...) extend(chain, CL(name, queue, __VA_ARGS__, chain->waits, chain->wait_list, &event), &event)

static int is_closed_to_host(handle memory) {
  if (!memory) return 0;
  return NUMBER(GetMemObjectInfo, memory, CL_MEM_FLAGS) & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS) ||
         is_closed_to_host((handle)NUMBER(GetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT));
}

static int read_array(struct chain *chain, handle queue, struct array *array, int when) {
  static const size_t origin[3];
  handle event = NULL, memory = array->memory;
  void *contents = array->contents[when] = malloc(array->bytes);
  if (!contents) return CL_OUT_OF_HOST_MEMORY;
  if (!is_closed_to_host(memory))
    return array->is_image ? THEN(EnqueueReadImage, memory, 0, origin, array->region, 0, 0, contents)
                           : THEN(EnqueueReadBuffer, memory, 0, 0, array->bytes, contents);
  int status;
  handle context = (handle)NUMBER(GetMemObjectInfo, memory, CL_MEM_CONTEXT);
  handle copy = CL(CreateBuffer, context, CL_MEM_READ_WRITE, array->bytes, 0, &status);
  if (!copy) return status;
  status = array->is_image ? THEN(EnqueueCopyImageToBuffer, memory, copy, origin, array->region, 0)
                           : THEN(EnqueueCopyBuffer, memory, copy, 0, 0, array->bytes);
  if (!status) status = THEN(EnqueueReadBuffer, copy, 0, 0, array->bytes, contents);
  CL(ReleaseMemObject, copy);
  return status;
}

static void read_arrays(struct chain *chain, handle queue, int when) {
  struct snapshot *snapshot = chain->snapshot;
  for (uint32_t at = 0; !snapshot->status && at < snapshot->count; at++)
    snapshot->status = read_array(chain, queue, &snapshot->arrays[at], when);
}

static void send_snapshot(struct snapshot *snapshot) {
  struct message message;
  int is_whole = 1;
  if (!snapshot->status) snapshot->status = status_of(snapshot->last);
  for (struct array *array = snapshot->arrays; array < snapshot->arrays + snapshot->count; array++) {
    for (int when = BEFORE; !snapshot->status && when <= AFTER; when++) {
      if (when == AFTER && !memcmp(array->contents[BEFORE], array->contents[AFTER], array->bytes)) break;
      begin_message(&message, when == BEFORE ? "before" : "after");
      fprintf(message.line, ",\"kernel\":%zu,\"argument\":%u", snapshot->function, array->argument);
      if (!send_message(&message, array->contents[when], array->bytes).id) is_whole = 0;
    }
    free(array->contents[BEFORE]);
    free(array->contents[AFTER]);
  }
  // An array that Weir did not get would pass for one that did not change.
  if (is_whole) {
    begin_message(&message, "end");
    fprintf(message.line, ",\"kernel\":%zu,\"status\":%d", snapshot->function, snapshot->status);
    send_message(&message, NULL, 0);
  }
  if (snapshot->last) CL(ReleaseEvent, snapshot->last);
  free(snapshot);
}

static int has_ended(struct snapshot *snapshot) { return !snapshot->last || status_of(snapshot->last) <= CL_COMPLETE; }

static void send_or_keep(struct snapshot *snapshot) {
  if (has_ended(snapshot)) return send_snapshot(snapshot);
  pthread_mutex_lock(&lock);
  snapshot->next = unsent;
  unsent = snapshot;
  pthread_mutex_unlock(&lock);
}

void send_snapshots(void) {
  if (!unsent) return;
  pthread_mutex_lock(&lock);
  struct snapshot *taken = unsent;
  unsent = NULL;
  pthread_mutex_unlock(&lock);
  for (struct snapshot *next; taken; taken = next) {
    next = taken->next;
    send_or_keep(taken);
  }
}

void forget_snapshots(void) { unsent = NULL; }

/** While a user event is open, a command may be waiting for this very thread. */
static int waits_for_device(uint64_t deadline) { return open_user_events <= 0 && pauses_until(deadline); }

/** A command on another queue may be writing another part of the same buffer. */
static void wait_until_idle(void) {
  uint64_t start = now();
  // An enqueue that takes longer is one that blocks, and its command already has its place in the queue.
  while (others_enqueue() && pauses_until(start + ENQUEUE_NANOSECONDS)) continue;
  while ((others_enqueue() || !collect_times(1)) && waits_for_device(start + IDLE_NANOSECONDS)) continue;
}

int enqueue_recorded(const struct launch *launch, const struct kernel *kernel, EVENTS) {
  struct snapshot *snapshot = calloc(1, sizeof *snapshot + kernel->count * sizeof *snapshot->arrays);
  begin_recording();
  if (!snapshot || !offer_launch(launch, kernel, snapshot->arrays, &snapshot->count)) {
    end_recording();
    free(snapshot);
    return enqueue_timed(launch, kernel->function.id, waits, wait_list, event);
  }
  snapshot->function = kernel->function.id;
  wait_until_idle();

  handle own = NULL;
  struct chain chain = {snapshot, waits, wait_list};
  read_arrays(&chain, launch->queue, BEFORE);
  int status = enqueue(launch, chain.waits, chain.wait_list, &own);
  if (!status) CL(RetainEvent, own);
  extend(&chain, status, &own);
  read_arrays(&chain, launch->queue, AFTER);
  CL(Flush, launch->queue);
  for (uint64_t deadline = now() + LAUNCH_NANOSECONDS; !has_ended(snapshot) && waits_for_device(deadline);) continue;

  if (!status && event) {
    // Whatever waits for the launch may overwrite its arrays, so it has to wait for the last read.
    share_event(has_ended(snapshot) ? own : snapshot->last, event);
    if (*event != own) {
      // Both are kept for good, so that no other event gets either address.
      CL(RetainEvent, *event);
      CL(RetainEvent, own);
      remember(*event, STAND_IN_EVENT, own);
    }
  }
  if (!status) time_command(own, snapshot->function);
  end_recording();
  collect_times(1);
  send_or_keep(snapshot);
  return status;
}

static handle create_user_event(handle context, int *status) {
  handle event = CL(CreateUserEvent, context, status);
  if (event) open_user_events++;
  return event;
}

static int set_user_event(handle event, int outcome) {
  int status = CL(SetUserEventStatus, event, outcome);
  if (!status) open_user_events--;
  return status;
}

hooks snapshot_hooks = {[clCreateUserEvent] = create_user_event, [clSetUserEventStatus] = set_user_event};
