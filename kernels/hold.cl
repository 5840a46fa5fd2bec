// Keeps the queue busy while the host enqueues what is to be timed. Each step needs the one before.
// The store only keeps the compiler from dropping the loop.
__kernel void hold(__global uint *sink, uint steps) {
  uint bits = steps;
  for (uint step = 0; step < steps; step++) bits = (bits ^ (bits >> 7)) * 0x9e3779b9u;
  *sink = bits;
}
