typedef struct {
  float3 pos;
  float3 vel;
  uint id;
  uchar bounces;
} Particle;

typedef struct {
  float dt;
  float3 gravity;
} World;

// One step of free fall. A particle that is below the floor and sinking turns round.
__kernel void fall(World world, __global const Particle *before, __global Particle *after) {
  size_t i = get_global_id(0);
  Particle p = before[i];
  bool bounces = p.pos.y < 0 && p.vel.y < 0;
  p.pos += world.dt * p.vel;
  p.vel += world.dt * world.gravity;
  if (bounces) p.vel.y = -p.vel.y;
  p.bounces += bounces;
  after[i] = p;
}
