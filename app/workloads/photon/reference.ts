// The same transport in float64 on the host, with the textbook's formulas and another generator.
import { hash32, uniformAt } from '../../arrays/random.ts';
import { cached } from '../../model/lists.ts';
import { portable } from '../../system/portable.ts';
import { inParallel } from '../../system/threads.ts';
import { labelsOf, offBeam, SPENT, type Scene } from './scene.ts';

/**
 * `atSource` is the track in the source's voxel. The whole track is weighted by its layer in `deep`, by its offset from
 * the beam in `alongX` and `alongY`, and by the square of its distance from the beam in `radial`.
 */
const OBSERVED = [
  'absorbed',
  'reflected',
  'transmitted',
  'track',
  'atSource',
  'deep',
  'alongX',
  'alongY',
  'radial',
  'steps',
  'extraSteps',
] as const;
export type Observed = (typeof OBSERVED)[number];

export interface Spread {
  mean: number;
  /** For one photon. */
  deviation: number;
  largest: number;
}

export type Reference = Record<Observed, Spread> & { photons: number };

/** Limits the reference to about a second of one core. */
const MAX_STEPS = 1.5e7;
const MIN_PHOTONS = 4000;

const [BATCH, BATCHES_AT_ONCE] = [125, 32];

/** The generator's counter and seed. In a plain variable, V8 would allocate a number on each draw. */
const draws = new Uint32Array(2);
const uniform = (): number => uniformAt(hash32(draws[0]++, 7), draws[1]);

function scatter(v: Float64Array, g: number): void {
  const [u, phi] = [uniform(), 2 * Math.PI * uniform()];
  const ratio = (1 - g * g) / (1 - g + 2 * g * u);
  const cos = Math.abs(g) < 1e-6 ? 2 * u - 1 : Math.max(-1, Math.min(1, (1 + g * g - ratio * ratio) / (2 * g)));
  const sin = Math.sqrt(1 - cos * cos);
  const [a, b, x, y, z] = [sin * Math.cos(phi), sin * Math.sin(phi), v[0], v[1], v[2]];
  const s = Math.sqrt(Math.max(0, 1 - z * z));
  v[0] = s < 1e-6 ? a : (x * z * a - y * b) / s + x * cos;
  v[1] = s < 1e-6 ? b : (y * z * a + x * b) / s + y * cos;
  v[2] = s < 1e-6 ? Math.sign(z) * cos : z * cos - s * a;
}

/** Turns the heading at a face, and says whether the photon passed. */
function refracts(v: Float64Array, axis: number, n1: number, n2: number): boolean {
  const ci = Math.abs(v[axis]);
  const ct = Math.sqrt(Math.max(0, 1 - (n1 / n2) ** 2 * (1 - ci * ci)));
  const s = (n1 * ci - n2 * ct) / (n1 * ci + n2 * ct);
  const p = (n1 * ct - n2 * ci) / (n1 * ct + n2 * ci);
  const passes = uniform() >= (s * s + p * p) / 2;
  const normal = passes ? Math.sign(v[axis]) * ct : -v[axis];
  if (passes) for (let other = 0; other < 3; other++) v[other] *= n1 / n2;
  v[axis] = normal;
  return passes;
}

const [place, heading, voxel] = [new Float64Array(3), new Float64Array(3), new Int32Array(3)];

function followPhoton(scene: Scene, labels: Uint8Array): Record<Observed, number> {
  const { extent, source, media, gate, life, reflects } = scene;
  const [nx, ny, nz] = extent;
  const within = (at: number, count: number): number => Math.max(0, Math.min(count - 1, at));
  const index = (): number => (voxel[2] * ny + within(voxel[1], ny)) * nx + within(voxel[0], nx);
  for (let axis = 0; axis < 3; axis++) {
    place[axis] = voxel[axis] = source[axis];
    heading[axis] = axis === 2 ? 1 : 0;
  }
  const start = index();
  const seen = {
    absorbed: 0,
    reflected: 0,
    transmitted: 0,
    track: 0,
    atSource: 0,
    deep: 0,
    alongX: 0,
    alongY: 0,
    radial: 0,
    steps: 0,
    extraSteps: 0,
  };
  let [weight, path, tau, at] = [1, 0, -Math.log(uniform()), start];
  while (labels[at] !== 0 && path <= gate && weight >= SPENT && seen.steps < life) {
    const { mua, mus, g, n } = media[labels[at]];
    let length = tau / mus;
    let face = -1;
    for (let axis = 0; axis < 3; axis++) {
      const toFace = (voxel[axis] + (heading[axis] < 0 ? 0 : 1) - place[axis]) / heading[axis];
      if (heading[axis] === 0 || toFace >= length) continue;
      length = toFace;
      face = axis;
    }
    for (let axis = 0; axis < 3; axis++) place[axis] += length * heading[axis];
    const lost = -weight * Math.expm1(-mua * length);
    const track = mua > 1e-100 ? lost / mua : weight * length;
    seen.track += track;
    seen.deep += track * voxel[2];
    const x = offBeam(scene, 0, within(voxel[0], nx));
    const y = offBeam(scene, 1, within(voxel[1], ny));
    seen.alongX += track * x;
    seen.alongY += track * y;
    seen.radial += track * (x * x + y * y);
    if (at === start) seen.atSource += track;
    weight -= lost;
    path += n * length;
    tau -= mus * length;
    seen.steps++;
    if (face < 0) {
      scatter(heading, g);
      tau = -Math.log(uniform());
      continue;
    }
    const stride = Math.sign(heading[face]);
    voxel[face] += stride;
    const beyond = media[labels[index()]].n;
    if (reflects && beyond !== n && !refracts(heading, face, n, beyond)) voxel[face] -= stride;
    at = index();
  }
  seen.absorbed = 1 - weight;
  if (scene.usualSteps > 0) seen.extraSteps = Math.max(0, seen.steps - Math.floor(scene.usualSteps * path));
  if (voxel[2] === 0) seen.reflected = weight;
  if (voxel[2] === nz - 1) seen.transmitted = weight;
  return seen;
}

const noSums = () => OBSERVED.map(() => ({ plain: 0, squared: 0, largest: 0 }));

const STEPS = OBSERVED.indexOf('steps');

const lastLabels = new Map<string, Uint8Array>();

/** Each batch has its own seed, so the threads' shares make no difference. */
const batches = portable('photons', (scene: Scene, firstBatch: number) => {
  const labels = cached(lastLabels, JSON.stringify(scene), () => labelsOf(scene), 1);
  return (batch: number) => {
    const sums = noSums();
    draws.set([0, firstBatch + batch]);
    let photons = 0;
    for (; photons < BATCH && sums[STEPS].plain < MAX_STEPS / 8; photons++) {
      const seen = followPhoton(scene, labels);
      sums.forEach((sum, at) => {
        const value = seen[OBSERVED[at]];
        sum.plain += value;
        sum.squared += value * value;
        sum.largest = Math.max(sum.largest, Math.abs(value));
      });
    }
    return { sums, photons };
  };
});

function simulate(scene: Scene, wanted: number): Reference {
  const sums = noSums();
  const steps = sums[STEPS];
  let [photons, begun] = [0, 0];
  while (photons < wanted && steps.plain < MAX_STEPS) {
    // The first batch tells how many the limit leaves room for.
    const affordable = begun === 0 ? 1 : (begun * (MAX_STEPS - steps.plain)) / steps.plain;
    const count = Math.ceil(Math.min((wanted - photons) / BATCH, affordable, Math.max(BATCHES_AT_ONCE, begun)));
    for (const batch of inParallel(batches(scene, begun), count)) {
      photons += batch.photons;
      batch.sums.forEach(({ plain, squared, largest }, at) => {
        sums[at].plain += plain;
        sums[at].squared += squared;
        sums[at].largest = Math.max(sums[at].largest, largest);
      });
    }
    begun += count;
  }
  const spreads = sums.map(({ plain, squared, largest }, at) => {
    const mean = plain / photons;
    return [OBSERVED[at], { mean, deviation: Math.sqrt(Math.max(0, squared / photons - mean * mean)), largest }];
  });
  return { ...(Object.fromEntries(spreads) as Record<Observed, Spread>), photons };
}

const references = new Map<string, Reference>();

/** The reference for a run of `photons`. It is cached, since every round asks for it. */
export function referenceFor(scene: Scene, photons: number): Reference {
  const wanted = Math.min(MAX_STEPS, Math.max(MIN_PHOTONS, 2 * photons));
  return cached(references, JSON.stringify([scene, wanted]), () => simulate(scene, wanted));
}

/**
 * How far the mean of `photons` others may lie from the reference's: `errors` standard errors of the difference, and
 * Bernstein's term for rare large values, which matters where photons are few.
 */
export function leeway({ deviation, largest }: Spread, reference: Reference, photons: number, errors = 4): number {
  const share = 1 / photons + 1 / reference.photons;
  return errors * deviation * Math.sqrt(share) + (errors ** 2 / 3) * largest * share;
}
