#include "particle.h"

__kernel void energies(__global const Particle *restrict particles, __global float *restrict energy) {
  const int i = get_global_id(0);
  energy[i] = kinetic_energy(particles[i].mass, particles[i].speed); // FLAW: uncoalesced
}
