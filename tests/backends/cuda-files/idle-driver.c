// Stands in for the CUDA driver where nothing is launched. Every other call succeeds and does nothing.
#include <string.h>

int cuDriverGetVersion(int *version) { return *version = 99000, 0; }
int cuDeviceGetCount(int *count) { return *count = 1, 0; }
int cuDeviceGetName(char *name) { return strcpy(name, "Idle card"), 0; }
int cuDeviceTotalMem_v2(size_t *bytes) { return *bytes = 1 << 30, 0; }
// 75 and 76 are the two parts of the compute capability.
int cuDeviceGetAttribute(int *value, int which) { return *value = which == 75 ? 9 : which == 76 ? 0 : 1024, 0; }
