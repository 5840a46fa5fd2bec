#include "particle.h"

__kernel void energies(__global const float *restrict mass, __global const float *restrict speed,
                       __global float *restrict energy) {
  const int i = get_global_id(0);
  energy[i] = kinetic_energy(mass[i], speed[i]);
}
