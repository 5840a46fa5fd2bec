// Where a photon is and where it heads, one component at a time. ray4.cl does the same in float4 arithmetic.

// The place is measured from the voxel's corner, in voxels, so it is as precise far from the origin as near it.
typedef struct {
  floats x, y, z;
} Triple;

typedef struct {
  ints x, y, z;
} Voxel;

typedef struct {
  Triple place, heading;
  Voxel voxel;
} Ray;

// The axis that a face is normal to.
typedef struct {
  mask x, y, z;
} Face;

INLINE void aim_along_z(Ray *ray, int x, int y, int z, mask where) {
  SET(ray->voxel.x, INTS(x), where);
  SET(ray->voxel.y, INTS(y), where);
  SET(ray->voxel.z, INTS(z), where);
  SET(ray->place.x, FLOATS(0), where);
  SET(ray->place.y, FLOATS(0), where);
  SET(ray->place.z, FLOATS(0), where);
  SET(ray->heading.x, FLOATS(0), where);
  SET(ray->heading.y, FLOATS(0), where);
  SET(ray->heading.z, FLOATS(1), where);
}

INLINE floats distance_along(floats place, floats heading) {
  return fabs(select(1.0f - place, place, heading < 0.0f)) * reciprocal(fabs(heading) + 1e-20f);
}

INLINE floats nearest_face(const Ray *ray, Face *face) {
  floats x = distance_along(ray->place.x, ray->heading.x);
  floats y = distance_along(ray->place.y, ray->heading.y);
  floats z = distance_along(ray->place.z, ray->heading.z);
  floats lateral = select(x, y, y < x);
  face->z = z < lateral;
  face->y = (y < x) & !face->z;
  face->x = !(face->y | face->z);
  return select(lateral, z, face->z);
}

INLINE void advance(Ray *ray, floats length) {
  ray->place.x += length * ray->heading.x;
  ray->place.y += length * ray->heading.y;
  ray->place.z += length * ray->heading.z;
}

INLINE void cross_along(ints *voxel, floats *place, floats heading, mask where) {
  mask backwards = heading < 0.0f;
  SET(*voxel, *voxel + select(INTS(1), INTS(-1), backwards), where);
  SET(*place, select(FLOATS(0), FLOATS(1), backwards), where);
}

INLINE void cross_face(Ray *ray, Face face, mask where) {
  cross_along(&ray->voxel.x, &ray->place.x, ray->heading.x, face.x & where);
  cross_along(&ray->voxel.y, &ray->place.y, ray->heading.y, face.y & where);
  cross_along(&ray->voxel.z, &ray->place.z, ray->heading.z, face.z & where);
}

INLINE floats normal_heading(const Ray *ray, Face face) {
  return select(select(ray->heading.x, ray->heading.y, face.y), ray->heading.z, face.z);
}

// Gives the heading a new normal component, and scales the other two.
INLINE void bend(Ray *ray, Face face, floats normal, floats scale, mask where) {
  SET(ray->heading.x, select(ray->heading.x * scale, normal, face.x), where);
  SET(ray->heading.y, select(ray->heading.y * scale, normal, face.y), where);
  SET(ray->heading.z, select(ray->heading.z * scale, normal, face.z), where);
}

// The new heading is `ahead` of the old one, `down` of the normal in its vertical plane and `aside` of the level one.
INLINE void turn(Ray *ray, floats ahead, floats down, floats aside, mask where) {
  Triple v = ray->heading;
  floats level = v.x * v.x + v.y * v.y;
  floats inverse = inverse_root(level + 1e-30f);
  floats x = select(v.x * inverse, FLOATS(1), level < 1e-20f);
  floats y = select(v.y * inverse, FLOATS(0), level < 1e-20f);
  SET(ray->heading.x, ahead * v.x + down * v.z * x - aside * y, where);
  SET(ray->heading.y, ahead * v.y + down * v.z * y + aside * x, where);
  SET(ray->heading.z, ahead * v.z - down * level * inverse, where);
}
