// What happens to a photon: absorption along its path, scattering, and Fresnel's law between two media.

typedef struct {
  Ray ray;
  Generator generator;
  Medium medium;
  floats weight, absorbed;
  // What is left of the flight, in mean free paths.
  floats tau;
  // Weight times length since it entered its voxel.
  floats track;
  floats optical_path;
  ints label, steps;
  mask alive;
} Photon;

// Below this optical depth, 1 - exp(-depth) loses more digits than its series does.
#define THIN 0.0625f

INLINE void absorb(Photon *photon, floats length) {
  floats depth = photon->medium.mua * length;
  floats mean_weight = 1.0f + depth * (-1.0f / 2 + depth * (1.0f / 6 + depth * (-1.0f / 24)));
  floats lost = photon->weight * depth * mean_weight;
  if (ANY(depth > THIN)) {
    floats share = 1.0f - exponential(-depth);
    SET(mean_weight, share * reciprocal(at_least(depth, THIN)), depth > THIN);
    SET(lost, photon->weight * share, depth > THIN);
  }
  photon->track += photon->weight * mean_weight * length;
  photon->absorbed += lost;
  photon->weight -= lost;
}

// Henyey and Greenstein's cosine, rearranged so that nothing divides by g and a small g loses no digits.
INLINE floats deflection(floats g, floats u) {
  floats isotropic = 2.0f * u - 1.0f;
  floats a = (isotropic + g) * reciprocal(1.0f + g * isotropic);
  return a + 0.5f * g * (1.0f - a * a);
}

INLINE void scatter(Photon *photon, mask where) {
  Generator drawn = photon->generator;
  floats cos_phi, sin_phi = sine_of_turns(uniform(&drawn), &cos_phi);
  floats cos_theta = deflection(photon->medium.g, uniform(&drawn));
  floats sin_theta = square_root(at_least(1.0f - cos_theta * cos_theta, 0));
  turn(&photon->ray, cos_theta, sin_theta * cos_phi, sin_theta * sin_phi, where);
  SET(photon->tau, scattering_length(&drawn), where);
  keep_draws(&photon->generator, drawn, where);
}

// Reflects or refracts a photon that has just crossed into index n2. Gives the lanes that went back.
INLINE mask meet_interface(Photon *photon, Face face, floats n2, mask where) {
  floats ratio = photon->medium.n * reciprocal(n2), normal = normal_heading(&photon->ray, face);
  floats cos_in = fabs(normal), cos_out_squared = 1.0f - ratio * ratio * (1.0f - cos_in * cos_in);
  floats cos_out = square_root(at_least(cos_out_squared, 1e-20f));
  floats s = (ratio * cos_in - cos_out) * reciprocal(ratio * cos_in + cos_out);
  floats p = (ratio * cos_out - cos_in) * reciprocal(ratio * cos_out + cos_in);

  Generator drawn = photon->generator;
  mask reflects = where & ((uniform(&drawn) < 0.5f * (s * s + p * p)) | (cos_out_squared <= 0.0f));
  keep_draws(&photon->generator, drawn, where);
  floats refracted = copysign(cos_out, normal);
  bend(&photon->ray, face, select(refracted, -normal, reflects), select(ratio, FLOATS(1), reflects), where);
  cross_face(&photon->ray, face, reflects);
  return reflects;
}
