// The voxels' labels and the media that they stand for. Lengths are in voxels.
//
// IMAGE      1 reads labels from an image3d, 0 from a buffer
// UNBOUNDED  1 continues the volume's side layers for ever

// A layer of label 0 surrounds the volume, so no index needs a check.
#define OUTSIDE 0

typedef struct {
  int nx, ny, nz;
  int source_x, source_y, source_z;
  int reflects;
  // The most steps that a photon takes.
  int life;
  // The time gate, as an optical path.
  float gate;
  // Units of the fluence grid in one voxel of path at full weight.
  float track_scale;
} Scene;

typedef struct {
  floats mua, mus, free_path, g, n;
} Medium;

// A row of these fields for each label.
#define MEDIA __global const float *restrict
#define MEDIUM_FIELDS 5

INLINE Voxel in_volume(Voxel voxel, const Scene *scene) {
#if UNBOUNDED
  SET(voxel.x, INTS(0), voxel.x < 0);
  SET(voxel.y, INTS(0), voxel.y < 0);
  SET(voxel.x, INTS(scene->nx - 1), voxel.x >= scene->nx);
  SET(voxel.y, INTS(scene->ny - 1), voxel.y >= scene->ny);
#endif
  return voxel;
}

INLINE ints index_of(Voxel voxel, const Scene *scene) {
  Voxel at = in_volume(voxel, scene);
  return (at.z * scene->ny + at.y) * scene->nx + at.x;
}

#if IMAGE
#define LABELS __read_only image3d_t

__constant sampler_t NEAREST = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

INLINE ints label_of(LABELS labels, Voxel voxel, const Scene *scene) {
  Voxel at = in_volume(voxel, scene);
  int x[LANES], y[LANES], z[LANES], label[LANES];
  SPLIT(at.x, x);
  SPLIT(at.y, y);
  SPLIT(at.z, z);
  EACH_LANE(lane) label[lane] = read_imageui(labels, NEAREST, (int4)(x[lane], y[lane], z[lane], 0)).x;
  return GATHER(label);
}
#else
#define LABELS __global const uchar *restrict

INLINE ints label_of(LABELS labels, Voxel voxel, const Scene *scene) {
  int index[LANES], label[LANES];
  SPLIT(index_of(voxel, scene), index);
  EACH_LANE(lane) label[lane] = labels[(uint)index[lane]];
  return GATHER(label);
}
#endif

INLINE floats field_of(MEDIA media, ints label, int field) {
  int row[LANES];
  float value[LANES];
  SPLIT(label, row);
  EACH_LANE(lane) value[lane] = media[row[lane] * MEDIUM_FIELDS + field];
  return GATHER(value);
}

INLINE floats refractive_index(MEDIA media, ints label) { return field_of(media, label, 4); }

INLINE Medium medium_of(MEDIA media, ints label) {
  Medium medium = {field_of(media, label, 0), field_of(media, label, 1), field_of(media, label, 2),
                   field_of(media, label, 3), refractive_index(media, label)};
  return medium;
}
