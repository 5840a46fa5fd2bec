// ray.cl in float4 arithmetic, for one photon: x, y and z share a vector, whose fourth lane idles.

typedef int4 Voxel;

typedef struct {
  float4 gap, heading;
  Voxel voxel;
} Ray;

// -1 in the lane of the axis that a face is normal to.
typedef int4 Face;

INLINE void aim_along_z(Ray *ray, int x, int y, int z, mask where) {
  if (!where) return;
  ray->voxel = (int4)(x, y, z, 0);
  ray->gap = (float4)(1);
  ray->heading = (float4)(0, 0, 1, 0);
}

INLINE float nearest_face(const Ray *ray, Face *face) {
  float4 along = fabs(ray->gap) * reciprocal(fabs(ray->heading) + 1e-20f);
  float lateral = select(along.x, along.y, along.y < along.x);
  int axis = select(along.y < along.x, 2, along.z < lateral);
  *face = (int4)(0, 1, 2, 3) == axis;
  return select(lateral, along.z, along.z < lateral);
}

INLINE void advance(Ray *ray, float length) { ray->gap -= length * fabs(ray->heading); }

INLINE void cross_face(Ray *ray, Face face, mask where) {
  if (!where) return;
  ray->voxel += ((as_int4(ray->heading) >> 31) | 1) & face;
  SET(ray->gap, (float4)(1), face);
}

INLINE float normal_heading(const Ray *ray, Face face) {
  float4 normal = select((float4)(0), ray->heading, face);
  return normal.x + normal.y + normal.z;
}

INLINE void bend(Ray *ray, Face face, float normal, float scale, mask where) {
  if (where) ray->heading = select(ray->heading * scale, (float4)(normal), face);
}

INLINE void turn(Ray *ray, float ahead, float down, float aside, mask where) {
  if (!where) return;
  float4 v = ray->heading;
  float level = v.x * v.x + v.y * v.y;
  float4 outward = level < 1e-20f ? (float4)(1, 0, 0, 0) : (float4)(v.x, v.y, 0, 0) * inverse_root(level);
  float4 downward = (float4)(v.z * outward.x, v.z * outward.y, -(v.x * outward.x + v.y * outward.y), 0);
  ray->heading = ahead * v + down * downward + aside * (float4)(-outward.y, outward.x, 0, 0);
  SET(ray->gap, 1.0f - ray->gap, as_int4(v) ^ as_int4(ray->heading));
}
