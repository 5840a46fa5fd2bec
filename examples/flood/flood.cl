// Distances from one cell of a grid, found by relaxing until nothing changes.
// Reading one buffer and writing another keeps the number of turns the same on every device.
__kernel void relax(__global const int *before, __global int *after, __global int *changed, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1), at = y * w + x;
  int best = before[at];
  if (x > 0) best = min(best, before[at - 1] + 1);
  if (x < w - 1) best = min(best, before[at + 1] + 1);
  if (y > 0) best = min(best, before[at - w] + 1);
  if (y < h - 1) best = min(best, before[at + w] + 1);
  after[at] = best;
  if (best != before[at]) *changed = 1;
}
