// Sets every bit of a work-group's local memory, `passes` times over. On a CPU the passes keep each group busy until
// the other threads have woken and taken groups too.
__kernel void poison_local(__local uint *words, uint count, uint passes) {
  volatile __local uint *kept = words;
  for (uint pass = 0; pass < passes; pass++)
    for (uint at = get_local_id(0); at < count; at += get_local_size(0)) kept[at] = 0xffffffffu;
}
