// Keeps other threads' commands out of a launch that is being recorded. A thread may block inside an enqueue, or be the
// one on which the driver calls back, so every wait has an end.
#include "layer.h"

#include <unistd.h>

enum { POLL_MICROSECONDS = 200 };
/** Longer than all the waits of one recording together. */
static const uint64_t TURN_NANOSECONDS = 10e9;

/** The number of the recording under way, or 0. */
static _Atomic uint64_t recording, recordings;
/** Threads inside an enqueue. Each side writes its own variable before it reads the other's, so one sees the other. */
static _Atomic int enqueuers;
/** A driver may call the program back from inside an enqueue, and the program may enqueue again. */
static __thread int depth;
static __thread uint64_t own_recording;
__thread int is_recording;

int pauses_until(uint64_t deadline) {
  if (now() >= deadline) return 0;
  usleep(POLL_MICROSECONDS);
  return 1;
}

static void wait_for_recording(void) {
  uint64_t seen = recording;
  for (uint64_t deadline = now() + TURN_NANOSECONDS; seen && recording == seen && pauses_until(deadline);) continue;
  // One that is stuck in the driver loses its turn.
  atomic_compare_exchange_strong(&recording, &seen, 0);
}

void begin_enqueue(void) {
  if (depth++) return;
  for (enqueuers++; recording && !is_recording; enqueuers++) {
    enqueuers--;
    wait_for_recording();
  }
}

void end_enqueue(void) {
  if (!--depth) enqueuers--;
}

int others_enqueue(void) { return enqueuers > (depth > 0); }

void begin_recording(void) {
  if (is_recording++) return;
  own_recording = ++recordings;
  for (uint64_t none = 0; !atomic_compare_exchange_strong(&recording, &none, own_recording); none = 0)
    wait_for_recording();
}

void end_recording(void) {
  if (!--is_recording) atomic_compare_exchange_strong(&recording, &own_recording, 0);
}

void forget_turns(void) {
  recording = 0;
  enqueuers = depth > 0;
}
