// One stage of a bitonic sort. Each work-item orders one pair of keys that lie `stride` apart.
// Runs of `run` keys go up and down in turn, so that two of them make a sequence that later stages can merge.
__kernel void order_pairs(__global uint *keys, uint run, uint stride) {
  uint pair = get_global_id(0);
  uint low = pair / stride * 2 * stride + pair % stride;
  uint a = keys[low], b = keys[low + stride];
  bool goes_up = (low & run) == 0;
  keys[low] = goes_up ? min(a, b) : max(a, b);
  keys[low + stride] = goes_up ? max(a, b) : min(a, b);
}
