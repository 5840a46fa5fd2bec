// The library that `weir capture` puts into a program. It reports to app/capture, which makes every decision.
#pragma once
#define _GNU_SOURCE
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "opencl.h"

// attach.c

/** The functions beneath the layer, for this object's driver. */
void *const *table_of(handle object);
#define CL(name, object, ...) ((cl##name##_type)table_of(object)[cl##name])(object, ##__VA_ARGS__)
#define NUMBER(name, object, what) number_from(table_of(object)[cl##name], object, what)
#define TEXT(name, object, what) text_from(table_of(object)[cl##name], object, what)
/** 0 where the query fails. */
uint64_t number_from(void *query, handle object, uint32_t name);
/** The caller frees it. */
char *text_from(void *query, handle object, uint32_t name);

/** Each file lists the functions that it replaces, by their places in the dispatch table. */
typedef void *const hooks[ENTRIES_3_0];
extern hooks object_hooks, program_hooks, timing_hooks, launch_hooks, snapshot_hooks;

/** Parameters that a hook only passes on: `WORDS_3(word)` declares three, and `WORDS_3()` names them. */
#define WORDS_1(type) type a
#define WORDS_2(type) WORDS_1(type), type b
#define WORDS_3(type) WORDS_2(type), type c
#define WORDS_4(type) WORDS_3(type), type d
#define WORDS_5(type) WORDS_4(type), type e
#define WORDS_6(type) WORDS_5(type), type f
#define WORDS_7(type) WORDS_6(type), type g
#define WORDS_8(type) WORDS_7(type), type h
#define WORDS_9(type) WORDS_8(type), type i
#define WORDS_11(type) WORDS_9(type), type j, type k
#define WORDS_12(type) WORDS_11(type), type l

// report.c

/** In a file that all of the program's processes map, so that a crash loses no count. */
struct counter {
  _Atomic uint64_t count, nanoseconds;
};
enum { TRANSFERS, BUILDS };
extern struct counter *counters;
/** False where Weir is not listening. */
int start_reporting(void);

/** A line of JSON, in which text is hexadecimal. */
struct message {
  FILE *line;
  char *bytes;
  size_t length;
};
/** Zeros mean no, or that Weir has gone. */
struct answer {
  uint64_t id, launch;
};
void begin_message(struct message *message, const char *kind);
void add_bytes(struct message *message, const char *key, const void *bytes, size_t length);
/** Frees the text. */
void add_text(struct message *message, const char *key, char *text);
void add_sizes(struct message *message, const char *key, const size_t *sizes, uint32_t count);
struct answer send_message(struct message *message, const void *body, size_t length);

// objects.c

/** Never held during a call to the driver, which may call back into the program from any thread. */
extern pthread_mutex_t lock;
enum kind { UNKNOWN, MEMORY, SAMPLER, SOURCE, BINARY, IL, BUILT_IN, KERNEL, UNPROFILED_QUEUE, STAND_IN_EVENT };
struct object {
  enum kind kind;
  void *record;
};
struct object recall(handle object);
/** Gives what the address stood for before. */
struct object remember(handle object, enum kind kind, void *record);

// programs.c

/** A kernel function of one build, with Weir's number for it and the launch that Weir wants. */
struct answer function_of(handle kernel);

// timing.c

uint64_t now(void);
int status_of(handle event);
/** Gives the program a reference of its own, if it asked for the event. */
void share_event(handle own, handle *event);
/** In place of a counter, for a command that a recording only has to wait for. */
#define UNTIMED UINT64_MAX
/** Takes over one reference to the event. */
void time_command(handle event, uint64_t counter);
/** Adds up the commands that have ended, and gives up after `patience` that have not. False if any remain. */
int collect_times(int patience);
/** For when the program may know that a command has ended, and so may crash or leave. */
void settle(void);
void forget_times(void);

// launches.c

struct argument {
  enum { UNSET, BYTES, LOCAL, SVM } kind;
  size_t size;
  void *bytes;
};
struct kernel {
  struct answer function;
  int uses_svm;
  uint32_t count;
  struct argument args[];
};
struct launch {
  handle queue, kernel;
  uint32_t rank;
  const size_t *offset, *global, *local;
};
int enqueue(const struct launch *launch, EVENTS);
int enqueue_timed(const struct launch *launch, uint64_t counter, EVENTS);

// describe.c

/** A buffer or an image that a launch uses, and room for its contents before and after. */
struct array {
  handle memory;
  uint32_t argument;
  int is_image;
  size_t bytes, region[3];
  void *contents[2];
};
/** Tells Weir of the launch and lists its arrays. False if Weir declines it. */
int offer_launch(const struct launch *launch, const struct kernel *kernel, struct array *arrays, uint32_t *count);

// turns.c

extern __thread int is_recording;
/** Sleeps a moment. False once the deadline has passed. */
int pauses_until(uint64_t deadline);
/** Around each command that can change memory, until it is on the list of `time_command`. */
void begin_enqueue(void);
void end_enqueue(void);
/** Whether another thread is still inside a command that it began before this thread's recording. */
int others_enqueue(void);
/** One thread records at a time. */
void begin_recording(void);
void end_recording(void);
void forget_turns(void);

// snapshots.c

/** Enqueues the launch between two reads of its arrays, and times it. */
int enqueue_recorded(const struct launch *launch, const struct kernel *kernel, EVENTS);
void send_snapshots(void);
void forget_snapshots(void);
