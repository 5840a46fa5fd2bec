// Answers as NVIDIA's management library would for one card, which draws 250 W and is held down by its power limit.
#include <string.h>
#include <time.h>

int nvmlInit_v2(void) { return 0; }

int nvmlDeviceGetHandleByUUID(const char *uuid, void **card) {
  *card = (void *)0x7000000000ul;
  return strcmp(uuid, "GPU-01234567-89ab-cdef-0123-456789abcdef") ? 6 : 0;
}

int nvmlDeviceGetClockInfo(void *card, int type, unsigned *mhz) {
  *mhz = type == 1 ? 1200 : 3200;
  return card != (void *)0x7000000000ul;
}

int nvmlDeviceGetMaxClockInfo(void *card, int type, unsigned *mhz) { return *mhz = 1980, 0; }

int nvmlDeviceGetPowerUsage(void *card, unsigned *milliwatts) { return 3; }

int nvmlDeviceGetCurrentClocksThrottleReasons(void *card, unsigned long long *reasons) { return *reasons = 0x5, 0; }

// The counter moves ten times a second.
int nvmlDeviceGetTotalEnergyConsumption(void *card, unsigned long long *millijoules) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  *millijoules = (now.tv_sec * 10ull + now.tv_nsec / 100000000) * 25000;
  return 0;
}
