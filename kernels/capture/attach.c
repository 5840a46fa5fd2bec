// Gets between the program and its driver. As a layer where the loader takes one. Otherwise through the driver's own
// dispatch table, which every loader calls, however the program found that loader.
#include "layer.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))
enum { MAX_DRIVERS = 32 };

static struct driver {
  void **table;
  void *original[ENTRIES_3_0];
  size_t entries;
} drivers[MAX_DRIVERS];
static _Atomic int driver_count, is_layer;
static void *beneath[ENTRIES_3_0], *layer[ENTRIES_3_0];

void *const *table_of(handle object) {
  if (is_layer) return beneath;
  for (int at = 1; object && at < driver_count; at++)
    if (drivers[at].table == *(void ***)object) return drivers[at].original;
  return drivers[0].original;
}

uint64_t number_from(void *query, handle object, uint32_t name) {
  uint64_t number = 0;
  size_t size = 0;
  int (*ask)(QUERY) = query;
  // Some drivers insist on the exact size.
  return ask(object, name, 0, NULL, &size) || size > sizeof number || ask(object, name, size, &number, NULL) ? 0 : number;
}

char *text_from(void *query, handle object, uint32_t name) {
  size_t size = 0;
  int (*ask)(QUERY) = query;
  if (ask(object, name, 0, NULL, &size)) size = 0;
  char *text = calloc(size + 1, 1);
  if (text && size) ask(object, name, size, text, NULL);
  return text;
}

static void install_hooks(void **table, size_t entries) {
  void *const *lists[] = {object_hooks, program_hooks, timing_hooks, launch_hooks, snapshot_hooks};
  for (size_t list = 0; list < sizeof lists / sizeof *lists; list++)
    for (size_t at = 0; at < entries; at++)
      if (lists[list][at] && table[at]) table[at] = lists[list][at];
}

EXPORTED int clGetLayerInfo(uint32_t name, size_t room, void *value, size_t *size) {
  if (name != CL_LAYER_API_VERSION || (value && room < sizeof(uint32_t))) return CL_INVALID_VALUE;
  if (value) *(uint32_t *)value = CL_LAYER_API_VERSION_100;
  if (size) *size = sizeof(uint32_t);
  return 0;
}

EXPORTED int clInitLayer(uint32_t entries, void *const *target, uint32_t *own_entries, void *const **own) {
  if (entries > ENTRIES_3_0) entries = ENTRIES_3_0;
  if (!is_layer) {
    memcpy(beneath, target, entries * sizeof *target);
    memcpy(layer, target, entries * sizeof *target);
    if (start_reporting()) install_hooks(layer, entries);
    // The loader opened its drivers first. Left as they are, they would report each call again.
    for (int at = 0; at < driver_count; at++)
      memcpy(drivers[at].table, drivers[at].original, drivers[at].entries * sizeof(void *));
    is_layer = 1;
  }
  *own_entries = entries;
  *own = layer;
  return 0;
}

/** An older driver's table is shorter. */
static size_t entries_of(handle platform) {
  char *version = text_from((*(void ***)platform)[clGetPlatformInfo], platform, CL_PLATFORM_VERSION);
  size_t entries = !version || strcmp(version, "OpenCL 1.2") < 0 ? 0
                   : strcmp(version, "OpenCL 2.0") < 0           ? ENTRIES_1_2
                   : strcmp(version, "OpenCL 2.1") < 0           ? ENTRIES_2_0
                   : strcmp(version, "OpenCL 3.0") < 0           ? ENTRIES_2_1
                                                                 : ENTRIES_3_0;
  free(version);
  return entries;
}

static void hook_platform(handle platform) {
  void **table = *(void ***)platform;
  for (int at = 0; at < driver_count; at++)
    if (drivers[at].table == table) return;
  size_t entries = entries_of(platform);
  word page = (word)table & -(word)getpagesize();
  if (!entries || driver_count == MAX_DRIVERS) return;
  if (mprotect((void *)page, (word)(table + entries) - page, PROT_READ | PROT_WRITE)) return;
  struct driver *driver = &drivers[driver_count];
  driver->table = table;
  driver->entries = entries;
  memcpy(driver->original, table, entries * sizeof *table);
  driver_count++;
  install_hooks(table, entries);
}

static __attribute__((noinline)) void hook_driver(void *(*find)(const char *)) {
  Dl_info library;
  // A loader has this function too, and calling it would start the loader before the program does.
  if (is_layer || !find || !dladdr(find, &library) || strstr(library.dli_fname, "/libOpenCL")) return;
  int (*list_platforms)(uint32_t, handle *, uint32_t *) = find("clIcdGetPlatformIDsKHR");
  handle platforms[MAX_DRIVERS];
  uint32_t count = 0;
  if (!list_platforms || !start_reporting() || list_platforms(0, NULL, &count)) return;
  if (count == 0 || count > MAX_DRIVERS || list_platforms(count, platforms, NULL)) return;
  for (uint32_t at = 0; at < count; at++) hook_platform(platforms[at]);
}

/** Every loader opens a driver by looking up this one name, which the preloaded library thus gets to see. */
EXPORTED void *dlsym(void *library, const char *name) {
  static const char *const versions[] = {"GLIBC_2.34", "GLIBC_2.17", "GLIBC_2.2.5"};
  static void *(*_Atomic real)(void *, const char *);
  for (size_t at = 0; !real && at < sizeof versions / sizeof *versions; at++)
    real = dlvsym(RTLD_NEXT, "dlsym", versions[at]);
  // A sanitizer calls this while it sets up its own strcmp, so that is left for a real library.
  if (library != RTLD_NEXT && library != RTLD_DEFAULT && !strcmp(name, "clGetExtensionFunctionAddress"))
    hook_driver(real(library, name));
  // This must compile to a jump: RTLD_NEXT depends on who the caller is.
  return real(library, name);
}
