// Counts the points near each point, and lists each near pair once, in whatever order the work-items get there.
kernel void neighbours(global const int2 *points, int n, int radius, global int *counts, global int2 *pairs,
                       int capacity, global int *found) {
  int own = get_global_id(0);
  int count = 0;
  for (int other = 0; other < n; other++) {
    int2 apart = points[other] - points[own];
    if (other == own || apart.x * apart.x + apart.y * apart.y > radius * radius) continue;
    count++;
    if (other < own) continue;
    int slot = atomic_inc(found);
    if (slot < capacity) pairs[slot] = (int2)(own, other);
  }
  counts[own] = count;
}
