// A fast kernel makes a table, and a slow one reads it as constants, over and over.
// ENTRIES is a power of two. Arithmetic wraps, so the host can check every iteration's share exactly.
//   READS      table entries that each work-item reads
//   SCATTERED  1: neighbouring work-items read entries far apart; 0: all read the same entry at once
//   CONSTANT   1: the table is read as __constant; 0: as __global
//   BAKED      instead, the table's values, as part of the source

#if defined(BAKED)
__constant uint fixed_table[ENTRIES] = {BAKED};
#define FIXED
#elif CONSTANT && defined(WEIR_CUDA)
// CUDA's constant memory is a variable of the module, which the host binds as a buffer.
__constant__ uint fixed_table[ENTRIES];
#define FIXED
#endif

// Every entry differs from one iteration to the next, so a stale one spoils the result.
__kernel void produce(__global uint *table, __global const uint *iteration) {
  const uint entry = get_global_id(0);
  table[entry] = (2 * *iteration + 1) * (entry * 0x9e3779b2u + 0x85ebca6bu);
}

__kernel void consume(__global uint *restrict totals, __global uint *restrict iteration
#if defined(FIXED)
#define table fixed_table
#elif CONSTANT
                      , __constant uint *restrict table
#else
                      , __global const uint *restrict table
#endif
) {
  const uint item = get_global_id(0);
  const uint start = SCATTERED ? item * 97 : 0;
  uint sum = 0;
  for (uint read = 0; read < READS; read++) sum += table[(start + read * 61) % ENTRIES] * (item + read);
  totals[item] = totals[item] * 0x01000193u + sum;
  // The count lives on the device, so that no launch needs a new argument.
  if (item == 0) ++*iteration;
}
