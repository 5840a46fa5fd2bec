typedef struct {
  float mass, x, y, speed, heading, charge;
} Particle;

float kinetic_energy(float mass, float speed) { return 0.5f * mass * speed * speed; }
