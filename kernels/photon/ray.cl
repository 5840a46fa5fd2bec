// Where a photon is and where it heads, one component at a time. ray4.cl does the same in float4 arithmetic.

typedef struct {
  floats x, y, z;
} Triple;

typedef struct {
  ints x, y, z;
} Voxel;

// The gaps are to the three faces that lie ahead. They are as precise far from the origin as near it.
typedef struct {
  Triple gap, heading;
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
  SET(ray->gap.x, FLOATS(1), where);
  SET(ray->gap.y, FLOATS(1), where);
  SET(ray->gap.z, FLOATS(1), where);
  SET(ray->heading.x, FLOATS(0), where);
  SET(ray->heading.y, FLOATS(0), where);
  SET(ray->heading.z, FLOATS(1), where);
}

INLINE floats distance_along(floats gap, floats heading) { return fabs(gap) * reciprocal(fabs(heading) + 1e-20f); }

INLINE floats nearest_face(const Ray *ray, Face *face) {
  floats x = distance_along(ray->gap.x, ray->heading.x);
  floats y = distance_along(ray->gap.y, ray->heading.y);
  floats z = distance_along(ray->gap.z, ray->heading.z);
  floats lateral = select(x, y, y < x);
  face->z = z < lateral;
  face->y = (y < x) & !face->z;
  face->x = !(face->y | face->z);
  return select(lateral, z, face->z);
}

INLINE void advance(Ray *ray, floats length) {
  ray->gap.x -= length * fabs(ray->heading.x);
  ray->gap.y -= length * fabs(ray->heading.y);
  ray->gap.z -= length * fabs(ray->heading.z);
}

INLINE void cross_along(ints *voxel, floats *gap, floats heading, mask where) {
  SET(*voxel, *voxel + ((WIDE(as_int)(heading) >> 31) | 1), where);
  SET(*gap, FLOATS(1), where);
}

INLINE void cross_face(Ray *ray, Face face, mask where) {
  cross_along(&ray->voxel.x, &ray->gap.x, ray->heading.x, face.x & where);
  cross_along(&ray->voxel.y, &ray->gap.y, ray->heading.y, face.y & where);
  cross_along(&ray->voxel.z, &ray->gap.z, ray->heading.z, face.z & where);
}

INLINE floats normal_heading(const Ray *ray, Face face) {
  return select(select(ray->heading.x, ray->heading.y, face.y), ray->heading.z, face.z);
}

// On a face, gives the heading a new normal component and scales the other two.
INLINE void bend(Ray *ray, Face face, floats normal, floats scale, mask where) {
  SET(ray->heading.x, select(ray->heading.x * scale, normal, face.x), where);
  SET(ray->heading.y, select(ray->heading.y * scale, normal, face.y), where);
  SET(ray->heading.z, select(ray->heading.z * scale, normal, face.z), where);
}

// Where the heading changes sign, the opposite face lies ahead.
INLINE void turn_along(floats *gap, floats *heading, floats turned, mask where) {
  SET(*gap, 1.0f - *gap, where & ((WIDE(as_int)(*heading) ^ WIDE(as_int)(turned)) < 0));
  SET(*heading, turned, where);
}

// The new heading is `ahead` of the old one, `down` of the normal in its vertical plane and `aside` of the level one.
INLINE void turn(Ray *ray, floats ahead, floats down, floats aside, mask where) {
  Triple v = ray->heading;
  floats level = v.x * v.x + v.y * v.y;
  floats inverse = inverse_root(level + 1e-30f);
  floats x = select(v.x * inverse, FLOATS(1), level < 1e-20f);
  floats y = select(v.y * inverse, FLOATS(0), level < 1e-20f);
  turn_along(&ray->gap.x, &ray->heading.x, ahead * v.x + down * v.z * x - aside * y, where);
  turn_along(&ray->gap.y, &ray->heading.y, ahead * v.y + down * v.z * y + aside * x, where);
  turn_along(&ray->gap.z, &ray->heading.z, ahead * v.z - down * level * inverse, where);
}
