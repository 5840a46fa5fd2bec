// What an instrumented kernel writes, in either language. app/explain/log.ts lays the log out, and defines the capitals.

// Both words of a barrier's event. No address or count has them.
#define WEIR_BARRIER 0xffffffffu

// This work-item's part of the log, or null where its group is not in the sample.
WEIR_INLINE WEIR_WORDS weir_item_of(WEIR_WORDS weir_words, unsigned weir_group, unsigned weir_member) {
  const unsigned weir_last = weir_words[WEIR_LAST_GROUP];
  const unsigned weir_slot = weir_group == 0 ? 0 : weir_group == weir_last ? 1 : 2 + (weir_group >> weir_words[WEIR_STRATUM_BITS]);
  // The table counts groups from 1, so that a log of zeros records nothing.
  if (weir_slot >= WEIR_MAX_SLOTS || weir_words[WEIR_CHOSEN + weir_slot] != weir_group + 1) return 0;
  return weir_words + WEIR_ITEMS + (weir_slot * weir_words[WEIR_GROUP_SIZE] + weir_member) * weir_words[WEIR_ITEM_WORDS];
}

// A turn is a number that tells one pass through a loop or a call from all others, and is the same in every work-item.
// Its low 20 bits count: a loop starts at a multiple of 32, and each pass adds 1.

// Numbers runs of 4, 8 or 16 passes. The second term makes the number differ for loops that start 32 apart.
WEIR_INLINE unsigned weir_run_of(unsigned weir_turn, unsigned weir_bits) {
  return ((weir_turn & 0xfffffu) >> weir_bits) + ((weir_turn & 0xfffffu) >> 5);
}

// The turn of a call, or of a loop's first pass. It starts from zero and steps evenly with the loops around it, so thinning
// keeps every site at first and then at even intervals. It steps once in four passes, since a compiler joins the loads of
// four, which must be kept together. The two bits that this leaves out go to the top, for two loops. A hash fills the rest.
WEIR_INLINE unsigned weir_inner(unsigned weir_turn, unsigned weir_site) {
  const unsigned weir_top = (weir_turn >> 28 << 2 | weir_turn & 3) << 28;
  const unsigned weir_hash = ((weir_turn & 0xcffffffcu) + weir_site * 0x2c1b3c6du) * 0x9e3779b1u >> 24 << 20;
  return weir_top | weir_hash | weir_run_of(weir_turn, 2) * 0x4f1bu << 5 & 0xfffffu;
}

WEIR_INLINE void weir_append(WEIR_WORDS weir_item, unsigned weir_sites, unsigned weir_turn, unsigned weir_low, unsigned weir_high) {
  WEIR_WORDS weir_event = weir_item + WEIR_EVENTS + 4 * weir_item[WEIR_LENGTH]++;
  weir_event[0] = weir_sites;
  weir_event[1] = weir_turn;
  weir_event[2] = weir_low;
  weir_event[3] = weir_high;
}

// Every event is counted. Of a frequent one only some runs of turns are kept, the same in all work-items.
WEIR_OUTLINE void weir_record(WEIR_WORDS weir_words, WEIR_WORDS weir_item, unsigned weir_site, unsigned weir_caller,
                              unsigned weir_turn, unsigned weir_low, unsigned weir_high) {
  weir_item[WEIR_COUNTS + weir_site]++;
  const unsigned weir_thinning = weir_words[WEIR_THINNING + weir_site];
  if (weir_run_of(weir_turn, weir_words[WEIR_RUN_BITS]) & weir_thinning) {
    // A dropped barrier goes in before the next event that is kept. Else a new tile would pass for values still at hand.
    if (weir_low == WEIR_BARRIER && weir_high == WEIR_BARRIER) weir_item[WEIR_DROPPED_BARRIER] = weir_site;
    return;
  }
  // Room is left for the rare events that follow, such as the last store.
  const unsigned weir_barrier = weir_item[WEIR_DROPPED_BARRIER];
  if (weir_item[WEIR_LENGTH] + (weir_barrier != 0) >= weir_words[weir_thinning ? WEIR_THINNED_CAPACITY : WEIR_CAPACITY]) return;
  if (weir_barrier) weir_append(weir_item, weir_barrier, weir_turn, 0, 0);
  weir_item[WEIR_DROPPED_BARRIER] = 0;
  weir_append(weir_item, weir_site | weir_caller << 16, weir_turn, weir_low, weir_high);
}

// An access's second word: 16 more bits of its address, then its space, the logarithm of its alignment, and its size.
#define WEIR_SHAPE(bytes, alignment) \
  (((alignment) > 1) + ((alignment) > 2) + ((alignment) > 4) + ((alignment) > 8) << 18 | (unsigned)((bytes) < 2047 ? (bytes) : 2047) << 21)
#define WEIR_HIGH(address, space, shape) ((unsigned)((address) >> 32) & 0xffff | (space) << 16 | (shape))

// CUDA's pointers are generic, so their space is asked for. Private memory is not recorded.
#define WEIR_CUDA_SPACE(pointer) \
  (__isShared(pointer) ? WEIR_LOCAL : __isConstant(pointer) ? WEIR_CONSTANT : __isGlobal(pointer) ? WEIR_GLOBAL : 0)

// An expression's type as a constant: its lanes if it is float, shifted if it is double, and else 0. It is not evaluated.
#define WEIR_LANES_OF(type, lanes) WEIR_DECLARE char (*weir_lanes(const volatile type *))[1 + (lanes)];
#define WEIR_IS_DOUBLE(value) (WEIR_LANES(value) >> WEIR_DOUBLE_SHIFT != 0)
