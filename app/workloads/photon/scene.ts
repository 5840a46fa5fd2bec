import { product } from '../../arrays/elements.ts';
import type { SceneName, SceneParams } from './info.ts';

const LIGHT_MM_PER_NS = 299.792458;
const GATE_NS = 5;
const SIDE = 60;
const SPHERE_RADIUS = 15;
const SLAB_LAYERS = 20;
export const SLAB_THICKNESS = 0.2;

/** A photon with less weight ends. As in transport.cl. */
export const SPENT = 2 ** -24;

/** Bounds a photon that neither a gate nor absorption would end. */
const MAX_LIFE = 2 ** 20;

/** The mean number of voxel faces that a path in a random direction crosses in one voxel's length. */
const FACES_IN_VOXEL = 1.5;

interface Medium {
  mua: number;
  mus: number;
  g: number;
  n: number;
}

/** A fraction of the launched weight, and its standard deviation for one photon. */
type Published = Partial<Record<'absorbed' | 'reflected' | 'transmitted', { mean: number; deviation: number }>>;

const AIR: Medium = { mua: 0, mus: 0, g: 0, n: 1 };
const TISSUE: Medium = { mua: 0.005, mus: 1, g: 0.01, n: 1.37 };
const SPHERE: Medium = { mua: 0.002, mus: 5, g: 0.9, n: 1 };

const STANDARD: Record<SceneName, { medium: Medium; published: Published }> = {
  cube60: { medium: TISSUE, published: { absorbed: { mean: 0.17695, deviation: 0.28 } } },
  cube60b: { medium: TISSUE, published: { absorbed: { mean: 0.2724, deviation: 0.32 } } },
  cubesph60b: { medium: TISSUE, published: { absorbed: { mean: 0.27018, deviation: 0.32 } } },
  slab: {
    medium: { mua: 1, mus: 9, g: 0.75, n: 1 },
    published: { reflected: { mean: 0.09739, deviation: 0.25 }, transmitted: { mean: 0.66096, deviation: 0.29 } },
  },
};

/** Lengths are in voxels. */
export interface Scene {
  name: SceneName;
  voxelMm: number;
  /** Along x, y and z, with one layer all round: the outside or, at a slab's sides, all that lies beyond. */
  extent: number[];
  /** The beam starts at this voxel's corner, along z. */
  source: number[];
  /** Indexed by a voxel's label. */
  media: Medium[];
  reflects: boolean;
  isUnbounded: boolean;
  /** The time gate, as an optical path length. */
  gate: number;
  /** The most steps that a photon may take. */
  life: number;
  /** Steps in a unit of optical path around the sphere, beyond which steps are extra. 0 without a sphere. */
  usualSteps: number;
  /** Empty where an override makes it another problem. */
  published: Published;
}

/** Well above the steps that the longest path can hold, where the gate or absorption ends it. */
function lifeIn(media: Medium[], gate: number): number {
  const path = Math.max(...media.map(({ mua, n }) => Math.min(gate / n, -Math.log(SPENT) / mua)));
  const stepsInVoxel = Math.max(...media.map(({ mus }) => mus)) + Math.sqrt(3);
  return Math.min(MAX_LIFE, Math.ceil(1.5 * path * stepsInVoxel) + 256);
}

export function sceneOf(params: SceneParams): Scene {
  const { scene: name, thickness = SLAB_THICKNESS } = params;
  const { medium: standard, published } = STANDARD[name];
  const keys = ['mua', 'mus', 'g', 'n'] as const;
  const medium = { ...standard };
  for (const key of keys) if (params[key] !== 'scene') medium[key] = params[key];

  const isSlab = name === 'slab';
  const voxelMm = isSlab ? thickness / SLAB_LAYERS : 1;
  const inVoxels = ({ mua, mus, g, n }: Medium): Medium => ({ mua: mua * voxelMm, mus: mus * voxelMm, g, n });
  const inside = [medium, ...(name === 'cubesph60b' ? [SPHERE] : [])].map(inVoxels);
  const gate = isSlab ? 1e30 : GATE_NS * LIGHT_MM_PER_NS;
  const isStandard = keys.every((key) => medium[key] === standard[key]) && (!isSlab || thickness === SLAB_THICKNESS);
  return {
    name,
    voxelMm,
    extent: [SIDE + 2, SIDE + 2, (isSlab ? SLAB_LAYERS : SIDE) + 2],
    source: isSlab ? [31, 31, 1] : [30, 30, 1],
    media: [AIR, ...inside],
    reflects: name !== 'cube60',
    isUnbounded: isSlab,
    gate,
    life: lifeIn(inside, gate),
    usualSteps: inside.length > 1 ? Math.fround((inside[0].mus + FACES_IN_VOXEL) / inside[0].n) : 0,
    published: isStandard ? published : {},
  };
}

export function indexOf({ extent: [nx, ny] }: Scene, [x, y, z]: number[]): number {
  return (z * ny + y) * nx + x;
}

/** From the beam to the middle of the voxels at `at` along x (axis 0) or y (axis 1). */
export function offBeam({ source }: Scene, axis: number, at: number): number {
  return at + 0.5 - source[axis];
}

export function labelsOf({ name, extent, isUnbounded }: Scene): Uint8Array {
  const [nx, ny, nz] = extent;
  const labels = new Uint8Array(product(extent));
  const rim = isUnbounded ? 0 : 1;
  const squared = (at: number): number => (at + 0.5 - nx / 2) ** 2;
  for (let z = 1; z < nz - 1; z++) {
    for (let y = rim; y < ny - rim; y++) {
      for (let x = rim; x < nx - rim; x++) {
        const isInSphere = name === 'cubesph60b' && squared(x) + squared(y) + squared(z) <= SPHERE_RADIUS ** 2;
        labels[(z * ny + y) * nx + x] = isInSphere ? 2 : 1;
      }
    }
  }
  return labels;
}
