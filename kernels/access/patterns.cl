// One kernel for each pattern, the same in every layout. Each writes all of c once and needs all of a.
//
// HALF_BITS  half of log2(COUNT), rounded up

__kernel void access_stream(SOURCE a, TARGET c) {
  STORE(c, OWN, LOAD(a, OWN));
}

__kernel void access_gather(SOURCE a, TARGET c, __global const int *restrict indices) {
  const int from = indices[OWN_INDEX];
  STORE(c, OWN, LOAD(a, AT(from)));
}

__kernel void access_scatter(SOURCE a, TARGET c, __global const int *restrict indices) {
  const int to = indices[OWN_INDEX];
  STORE(c, AT(to), LOAD(a, OWN));
}

// Neighbours read `stride` apart. After 2^lap_bits reads the walk would repeat, so it moves on by one.
__kernel void access_strided(SOURCE a, TARGET c, uint stride, uint lap_bits) {
  const uint i = OWN_INDEX;
  const int from = MOD(i * stride + (i >> lap_bits), COUNT);
  STORE(c, OWN, LOAD(a, AT(from)));
}

// Every step can be undone, so no two work-items read the same element.
__kernel void access_random(SOURCE a, TARGET c) {
  uint i = OWN_INDEX;
  i = (i ^ (i >> HALF_BITS)) * 0x85ebca6bu % COUNT;
  i = (i ^ (i >> HALF_BITS)) * 0xc2b2ae35u % COUNT;
  const int from = i ^ (i >> HALF_BITS);
  STORE(c, OWN, LOAD(a, AT(from)));
}

// A grid that is twice as wide as high is two squares, each transposed in its place.
__kernel void access_transpose(SOURCE a, TARGET c) {
  const int x = GRID_COLUMN, y = GRID_ROW;
  STORE(c, OWN, LOAD(a, AT_GRID(DIV(x, HEIGHT) * HEIGHT + y, MOD(x, HEIGHT))));
}

// The stencils wrap round at the edges. No two weights are equal, so a wrong neighbour fails the check.
__kernel void access_stencil2d(SOURCE a, TARGET c) {
  const int x = GRID_COLUMN, y = GRID_ROW;
  element sum = LOAD(a, OWN);
  sum += (real)0.125f * LOAD(a, AT_GRID(MOD(x - 1, WIDTH), y));
  sum += (real)0.25f * LOAD(a, AT_GRID(MOD(x + 1, WIDTH), y));
  sum += (real)0.375f * LOAD(a, AT_GRID(x, MOD(y - 1, HEIGHT)));
  sum += (real)0.5f * LOAD(a, AT_GRID(x, MOD(y + 1, HEIGHT)));
  STORE(c, OWN, sum);
}

__kernel void access_stencil3d(SOURCE a, TARGET c) {
  const int x = BOX_COLUMN, y = BOX_ROW, z = BOX_SLICE;
  element sum = LOAD(a, OWN);
  sum += (real)0.125f * LOAD(a, AT_BOX(MOD(x - 1, BOX_X), y, z));
  sum += (real)0.25f * LOAD(a, AT_BOX(MOD(x + 1, BOX_X), y, z));
  sum += (real)0.375f * LOAD(a, AT_BOX(x, MOD(y - 1, BOX_Y), z));
  sum += (real)0.5f * LOAD(a, AT_BOX(x, MOD(y + 1, BOX_Y), z));
  sum += (real)0.625f * LOAD(a, AT_BOX(x, y, MOD(z - 1, BOX_Z)));
  sum += (real)0.75f * LOAD(a, AT_BOX(x, y, MOD(z + 1, BOX_Z)));
  STORE(c, OWN, sum);
}
