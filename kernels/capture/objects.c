// What each of the driver's handles stands for. A kernel's argument is only bytes, so this tells a buffer from a number.
#include "layer.h"

enum { BUCKETS = 16381 };

pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct entry {
  struct entry *next;
  handle key;
  struct object object;
} *buckets[BUCKETS];

static struct entry **link_to(handle key) {
  struct entry **link = &buckets[(word)key % BUCKETS];
  while (*link && (*link)->key != key) link = &(*link)->next;
  return link;
}

struct object recall(handle key) {
  pthread_mutex_lock(&lock);
  struct entry *entry = *link_to(key);
  struct object found = entry ? entry->object : (struct object){UNKNOWN, NULL};
  pthread_mutex_unlock(&lock);
  return found;
}

struct object remember(handle key, enum kind kind, void *record) {
  struct object before = {UNKNOWN, NULL};
  pthread_mutex_lock(&lock);
  struct entry **link = link_to(key), *entry = *link;
  if (entry) before = entry->object, *link = entry->next;
  free(entry);
  if (key && kind != UNKNOWN && (entry = malloc(sizeof *entry))) {
    *entry = (struct entry){*link, key, {kind, record}};
    *link = entry;
  }
  pthread_mutex_unlock(&lock);
  return before;
}

static void forget(handle memory, void *unused) {
  (void)unused;
  remember(memory, UNKNOWN, NULL);
}

static handle created(handle object, enum kind kind) {
  remember(object, kind, NULL);
  if (object && kind == MEMORY) CL(SetMemObjectDestructorCallback, object, forget, NULL);
  return object;
}

/** Each function that makes an object, with the count of its parameters after the first. */
#define MAKERS(F)                                                                                   \
  F(CreateBuffer, 4, MEMORY) F(CreateSubBuffer, 4, MEMORY) F(CreateBufferWithProperties, 5, MEMORY) \
  F(CreateImage, 5, MEMORY) F(CreateImage2D, 7, MEMORY) F(CreateImage3D, 9, MEMORY)                 \
  F(CreateImageWithProperties, 6, MEMORY)                                                           \
  F(CreateSampler, 4, SAMPLER) F(CreateSamplerWithProperties, 2, SAMPLER)                           \
  F(CreateProgramWithSource, 4, SOURCE) F(CreateProgramWithBinary, 6, BINARY)                       \
  F(CreateProgramWithIL, 3, IL) F(CreateProgramWithBuiltInKernels, 4, BUILT_IN)

#define DEFINE(name, count, kind)                                                  \
  static handle name(handle owner, WORDS_##count(word)) {                          \
    handle (*make)(handle, WORDS_##count(word)) = table_of(owner)[cl##name];       \
    return created(make(owner, WORDS_##count()), kind);                            \
  }
MAKERS(DEFINE)

#define LIST(name, count, kind) [cl##name] = name,
hooks object_hooks = {MAKERS(LIST)};
