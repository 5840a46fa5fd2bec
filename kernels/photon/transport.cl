// Every lane carries one photon at a time and takes the next number from a counter when that one ends, so no lane
// waits for another. A launch is a fixed number of steps, and photons in flight are kept for the next.
//
// FLUENCE         1 adds each photon's track to a grid
// PHOTON_BYTES    the room that the host leaves for each lane
// MAX_COUNTERS    how many counters it leaves room for
// COUNTER_STRIDE  words from one to the next, so that each has a cache line of its own

// One copy of the sums: where the weight went, how many photons ended and their extra steps, then the fluence grid.
enum { REFLECTED, TRANSMITTED, SIDEWAYS, REMAINING, STOPPED, ABSORBED, ENDED, EXTRA_STEPS, GRID = 32 };

#define WEIGHT_SCALE 0x1p30f

// No float sum can see what a photon this faint would add.
#define SPENT 0x1p-24f

typedef char the_host_leaves_room_for_a_photon[sizeof(Photon) <= PHOTON_BYTES * LANES ? 1 : -1];

// Of `counters` counters, number k hands out photons k, k + counters, and so on.
typedef struct {
  __global uint *counter;
  uint first, counters, photons, seed;
} Supply;

INLINE void launch(Photon *photon, mask where, const Supply *supply, const Scene *scene) {
  int wanted[LANES];
  uint number[LANES];
  SPLIT(where, wanted);
  EACH_LANE(lane) number[lane] = wanted[lane] ? supply->first + supply->counters * atomic_inc(supply->counter) : 0;
  SET(photon->alive, GATHER(number) < supply->photons, where);

  Generator drawn = photon_generator(photon->generator, supply->seed, GATHER(number));
  SET(photon->tau, scattering_length(&drawn), where);
  keep_draws(&photon->generator, drawn, where);
  aim_along_z(&photon->ray, scene->source_x, scene->source_y, scene->source_z, where);
  SET(photon->weight, FLOATS(1), where);
  SET(photon->absorbed, FLOATS(0), where);
  SET(photon->optical_path, FLOATS(0), where);
  SET(photon->steps, INTS(0), where);
}

INLINE void tally(const Photon *photon, mask where, __global ulong *sums, const Scene *scene) {
  ints fates = select(INTS(REMAINING), INTS(STOPPED), photon->steps >= scene->life);
  SET(fates, INTS(SIDEWAYS), photon->label == OUTSIDE);
  SET(fates, INTS(REFLECTED), photon->ray.voxel.z == 0);
  SET(fates, INTS(TRANSMITTED), photon->ray.voxel.z == scene->nz - 1);
  int ended[LANES], fate[LANES];
  float weight[LANES], absorbed[LANES];
  SPLIT(where, ended);
  SPLIT(fates, fate);
  SPLIT(photon->weight * WEIGHT_SCALE, weight);
  SPLIT(photon->absorbed * WEIGHT_SCALE, absorbed);
  for (int lane = 0; lane < LANES; lane++) {
    if (!ended[lane]) continue;
    add_to(sums + fate[lane], rounded(weight[lane]));
    add_to(sums + ABSORBED, rounded(absorbed[lane]));
    add_to(sums + ENDED, 1);
  }
}

// The steps beyond what the same optical path would take without the sphere. They show the host that it was there.
INLINE void tally_extra_steps(const Photon *photon, mask where, __global ulong *sums, float usual_steps) {
  int steps[LANES];
  float path[LANES];
  SPLIT(select(INTS(0), photon->steps, where), steps);
  SPLIT(photon->optical_path, path);
  for (int lane = 0; lane < LANES; lane++) {
    if (!steps[lane]) continue;
    int extra = steps[lane] - (int)(usual_steps * path[lane]);
    if (extra > 0) add_to(sums + EXTRA_STEPS, (uint)extra);
  }
}

INLINE void deposit(Photon *photon, mask where, __global ulong *sums, const Scene *scene) {
#if FLUENCE
  int index[LANES];
  float track[LANES];
  SPLIT(GRID + index_of(photon->ray.voxel, scene), index);
  SPLIT(select(FLOATS(0), photon->track * scene->track_scale, where), track);
  EACH_LANE(lane) {
    // Without atomics, adding nothing is cheaper than a branch that cannot be predicted.
    if (LANES == 1 || OWN_SUMS || track[lane] > 0.0f) add_to(sums + (uint)index[lane], rounded(track[lane]));
  }
#endif
  SET(photon->track, FLOATS(0), where);
}

INLINE void enter_next_voxel(Photon *photon, Face face, mask where, LABELS labels, MEDIA media, const Scene *scene) {
  cross_face(&photon->ray, face, where);
  ints label = label_of(labels, photon->ray.voxel, scene);
  if (!ANY(label != photon->label)) return;
  floats n = refractive_index(media, label);
  mask mismatched = (label != photon->label) & (n != photon->medium.n);
  if (scene->reflects && ANY(mismatched)) SET(label, photon->label, meet_interface(photon, face, n, mismatched));
  photon->label = label;
  photon->medium = medium_of(media, label);
}

// To the next scattering or the next voxel face, whichever is nearer. Gives the lanes whose photon ended.
INLINE mask take_step(Photon *photon, LABELS labels, MEDIA media, __global ulong *sums, const Scene *scene) {
  // A lone photon that is not alive has left the loop. In a packet it stands still.
  mask alive = LANES == 1 ? INTS(1) : photon->alive;
  Face face;
  floats to_face = select(FLOATS(0), nearest_face(&photon->ray, &face), alive);
  floats tau_at_face = photon->tau - photon->medium.mus * to_face;
  mask scatters = tau_at_face < 0.0f, crosses = alive & !scatters;
  floats length = select(to_face, photon->tau * photon->medium.free_path, scatters);
  advance(&photon->ray, length);
  absorb(photon, length);
  photon->tau = tau_at_face;
  photon->optical_path += photon->medium.n * length;
  photon->steps += 1;

  if (PERHAPS(crosses)) {
    deposit(photon, crosses, sums, scene);
    enter_next_voxel(photon, face, crosses, labels, media, scene);
  }
  if (PERHAPS(scatters)) scatter(photon, scatters);
  mask expired = (photon->optical_path > scene->gate) | (photon->weight < SPENT) | (photon->steps >= scene->life);
  return alive & (expired | (photon->label == OUTSIDE));
}

__kernel void prepare_lanes(__global Photon *flying, __global uint *counters, uint seed) {
  uint lanes[LANES];
  EACH_LANE(lane) lanes[lane] = get_global_id(0) * LANES + lane;
  __global uint *words = (__global uint *)(flying + get_global_id(0));
  for (int word = 0; word < sizeof(Photon) / sizeof(uint); word++) words[word] = 0;
  flying[get_global_id(0)].generator = lane_generator(seed, GATHER(lanes));
  if (get_global_id(0) < MAX_COUNTERS) counters[get_global_id(0) * COUNTER_STRIDE] = 0;
}

// Work-groups share `copies` copies of the sums, since atomics on the source's voxel would otherwise queue up.
__kernel void transport(__global Photon *flying, LABELS labels, MEDIA media, __global const Scene *restrict setting,
                        __global ulong *all_sums, uint sums_in_copy, uint copies, __global uint *counters,
                        uint counter_count, uint photons, uint seed, int steps, int is_first, float usual_steps) {
  uint id = get_global_id(0), first = id % counter_count;
  if (!is_first && !ANY(flying[id].alive)) return;
  Photon photon = flying[id];
  const Scene scene = *setting;
  const Supply supply = {counters + first * COUNTER_STRIDE, first, counter_count, photons, seed};
  __global ulong *sums = all_sums + (size_t)((uint)get_group_id(0) % copies) * sums_in_copy;

  mask vacant = INTS(is_first) != 0;
  for (;; steps--) {
    if (ANY(vacant)) {
      launch(&photon, vacant, &supply, &scene);
      photon.label = label_of(labels, photon.ray.voxel, &scene);
      photon.medium = medium_of(media, photon.label);
      if (!ANY(photon.alive)) break;
    }
    if (steps == 0) break;
    vacant = take_step(&photon, labels, media, sums, &scene);
    if (ANY(vacant)) {
      deposit(&photon, vacant, sums, &scene);
      tally(&photon, vacant, sums, &scene);
      if (usual_steps > 0.0f) tally_extra_steps(&photon, vacant, sums, usual_steps);
    }
  }
  flying[id] = photon;
}
