import type { Axis, WorkloadInfo } from '../../model/workloads/workload.ts';
import { problem, variant } from '../../plan/axes.ts';
import { observed, rate } from '../../plan/metrics.ts';

/** Photons are numbered in 32 bits, with room for each lane to draw a number past the last. */
const MAX_PHOTONS = 4e9;

export const LANES = { scalar: 1, float4: 1, packet4: 4, packet8: 8, packet16: 16 };

/** Otherwise a GPU wraps each native function in code for denormal numbers. */
const NATIVE = ['-DNATIVE=1', '-cl-denorms-are-zero'];

export const MATH = {
  plain: [],
  mad: ['-cl-mad-enable'],
  relaxed: ['-cl-fast-relaxed-math'],
  native: NATIVE,
  polynomial: [...NATIVE, '-DPOLYNOMIAL=1'],
};

export type SceneName = 'cube60' | 'cube60b' | 'cubesph60b' | 'slab';

export type SceneParams = Record<'mua' | 'mus' | 'g' | 'n', 'scene' | number> & {
  scene: SceneName;
  thickness?: number;
};

export type PhotonParams = SceneParams &
  Record<'group' | 'items' | 'copies', 'auto' | number> & {
    photons: number;
    seed: number;
    fluence: 'on' | 'off';
    generator: 'xorshift128+' | 'lattice';
    vector: keyof typeof LANES;
    media: 'buffer' | 'image3d';
    math: keyof typeof MATH;
  };

const override = { kind: 'number', choices: ['scene'] } satisfies Partial<Axis>;
const shape = { kind: 'integer', min: 1, isAdvanced: true } as const;

const AXES: Axis[] = [
  problem(
    'scene',
    'Scene',
    'A 60 mm cube, the same with reflection, with a sphere inside as well, or a slab without sides.',
    { choices: ['cube60', 'cube60b', 'cubesph60b', 'slab'] },
  ),
  problem('photons', 'Photons', 'How many are simulated. Ten times as many give a third of the noise.', {
    kind: 'integer',
    choices: [1e5, 1e6, 1e7, 1e8, 1e9],
    min: 1,
    max: MAX_PHOTONS,
    isSize: true,
  }),
  problem('mua', 'Absorption μa', "In place of the scene's own. A sphere keeps its medium.", {
    ...override,
    unit: '1/mm',
    min: 0,
    max: 1000,
  }),
  problem('mus', 'Scattering μs', 'Scatterings in a millimetre.', { ...override, unit: '1/mm', min: 0, max: 1000 }),
  problem('g', 'Anisotropy g', 'The mean cosine of a scattering.', { ...override, min: -0.999, max: 0.999 }),
  problem('n', 'Refractive index', 'Outside, it is 1.', { ...override, min: 1, max: 5 }),
  problem('thickness', 'Thickness', 'Of the slab.', {
    ...override,
    choices: [0.2],
    unit: 'mm',
    min: 1e-4,
    max: 1e4,
    only: { scene: ['slab'] },
  }),
  problem('fluence', 'Fluence grid', 'Whether each photon adds its track to the voxels that it passes.', {
    choices: ['on', 'off'],
  }),
  problem('seed', 'Seed', 'Another seed gives other photons.', {
    kind: 'integer',
    choices: [1],
    min: 0,
    max: 2 ** 28 - 1,
    isAdvanced: true,
  }),
  variant(
    'vector',
    'Vectorisation',
    'One photon in scalars or in float4 arithmetic, or a packet of photons across vector lanes.',
    { choices: Object.keys(LANES) },
  ),
  variant(
    'math',
    'Math',
    'mad is -cl-mad-enable and relaxed is -cl-fast-relaxed-math. native calls the native_ functions and flushes denormals, and polynomial replaces their log, sin and cos.',
    { choices: Object.keys(MATH) },
  ),
  variant('generator', 'Generator', 'Of random numbers. The logistic lattice is weak, and biases long runs.', {
    choices: ['xorshift128+', 'lattice'],
  }),
  variant('media', 'Media', "Where the voxels' labels are read from.", { choices: ['buffer', 'image3d'] }),
  variant('group', 'Work-group', 'Work-items in a group.', { ...shape, choices: ['auto', 1, 16, 64, 256], max: 4096 }),
  variant('items', 'Work-items', 'For each compute unit, rounded up to whole groups.', {
    ...shape,
    choices: ['auto', 256, 512, 1024, 2048],
    max: 4096,
  }),
  variant(
    'copies',
    'Grid copies',
    "Groups spread their atomic additions over this many, so that the source's voxel is no bottleneck.",
    { ...shape, choices: ['auto', 1, 4, 16, 64], max: 256 },
  ),
];

export const photonInfo: WorkloadInfo = {
  id: 'photon',
  title: 'Photon Monte Carlo',
  question: 'Do vector types speed up a kernel that is full of branches?',
  description: 'Light scattered, absorbed and reflected in a volume of voxels, one random photon at a time.',
  metrics: [
    rate('photonsPerMs', 'Speed', 'photon/ms'),
    observed('absorbed', 'Absorbed'),
    observed('reflected', 'Reflected'),
    observed('transmitted', 'Transmitted'),
    observed('referenceError', 'Error', '', 'lower'),
    observed('standardError', 'Noise'),
  ],
  axes: AXES,
};
