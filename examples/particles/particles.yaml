# Structs that are passed, filled and checked by the names of their fields.
source: particles.cl
values: { n: 65536 }
global: [n]
args:
  world: { struct: { dt: 0.25, gravity: [0, -9.8, 0] } }
  before:
    shape: [n]
    fill:
      struct: { pos: { uniform: [-1, 4] }, vel: { normal: [0, 2] }, id: i, bounces: 0 }
  after: { shape: [n] }
expect:
  after.pos: '[before[i].pos[k] + world.dt * before[i].vel[k] for k in range(3)]'
  after.vel.x: before[i].vel.x
  after.vel.y: (before[i].vel.y + world.dt * world.gravity.y) * (-1 if before[i].pos.y < 0 and before[i].vel.y < 0 else 1)
  after.vel.z: before[i].vel.z
  after.id: i
  after.bounces: before[i].pos.y < 0 and before[i].vel.y < 0
bytes: 2 * n * sizeof(Particle)
