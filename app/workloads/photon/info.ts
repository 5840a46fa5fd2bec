import type { Axis, Metric, WorkloadInfo } from '../../model/workloads/workload.ts';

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

const problem = { role: 'problem', kind: 'choice' } as const;
const variant = { role: 'variant', kind: 'choice' } as const;
const override = { role: 'problem', kind: 'number', choices: ['scene'] } satisfies Partial<Axis>;
const shape = { role: 'variant', kind: 'integer', min: 1, isAdvanced: true } as const;

const AXES: Axis[] = [
  {
    ...problem,
    id: 'scene',
    label: 'Scene',
    description: 'A 60 mm cube, the same with reflection, with a sphere inside as well, or a slab without sides.',
    choices: ['cube60', 'cube60b', 'cubesph60b', 'slab'],
  },
  {
    ...problem,
    id: 'photons',
    label: 'Photons',
    description: 'How many are simulated. Ten times as many give a third of the noise.',
    kind: 'integer',
    choices: [1e5, 1e6, 1e7, 1e8, 1e9],
    min: 1,
    max: MAX_PHOTONS,
    isSize: true,
  },
  {
    ...override,
    id: 'mua',
    label: 'Absorption μa',
    description: "In place of the scene's own. A sphere keeps its medium.",
    unit: '1/mm',
    min: 0,
    max: 1000,
  },
  {
    ...override,
    id: 'mus',
    label: 'Scattering μs',
    description: 'Scatterings in a millimetre.',
    unit: '1/mm',
    min: 0,
    max: 1000,
  },
  {
    ...override,
    id: 'g',
    label: 'Anisotropy g',
    description: 'The mean cosine of a scattering.',
    min: -0.999,
    max: 0.999,
  },
  { ...override, id: 'n', label: 'Refractive index', description: 'Outside, it is 1.', min: 1, max: 5 },
  {
    ...override,
    id: 'thickness',
    label: 'Thickness',
    description: 'Of the slab.',
    choices: [0.2],
    unit: 'mm',
    min: 1e-4,
    max: 1e4,
    only: { scene: ['slab'] },
  },
  {
    ...problem,
    id: 'fluence',
    label: 'Fluence grid',
    description: 'Whether each photon adds its track to the voxels that it passes.',
    choices: ['on', 'off'],
  },
  {
    ...problem,
    id: 'seed',
    label: 'Seed',
    description: 'Another seed gives other photons.',
    kind: 'integer',
    choices: [1],
    min: 0,
    max: 2 ** 28 - 1,
    isAdvanced: true,
  },
  {
    ...variant,
    id: 'vector',
    label: 'Vectorisation',
    description: 'One photon in scalars or in float4 arithmetic, or a packet of photons across vector lanes.',
    choices: Object.keys(LANES),
  },
  {
    ...variant,
    id: 'math',
    label: 'Math',
    description:
      'mad is -cl-mad-enable and relaxed is -cl-fast-relaxed-math. native calls the native_ functions and flushes denormals, and polynomial replaces their log, sin and cos.',
    choices: Object.keys(MATH),
  },
  {
    ...variant,
    id: 'generator',
    label: 'Generator',
    description: 'Of random numbers. The logistic lattice is weak, and biases long runs.',
    choices: ['xorshift128+', 'lattice'],
  },
  {
    ...variant,
    id: 'media',
    label: 'Media',
    description: "Where the voxels' labels are read from.",
    choices: ['buffer', 'image3d'],
  },
  {
    ...shape,
    id: 'group',
    label: 'Work-group',
    description: 'Work-items in a group.',
    choices: ['auto', 1, 16, 64, 256],
    max: 4096,
  },
  {
    ...shape,
    id: 'items',
    label: 'Work-items',
    description: 'For each compute unit, rounded up to whole groups.',
    choices: ['auto', 256, 512, 1024, 2048],
    max: 4096,
  },
  {
    ...shape,
    id: 'copies',
    label: 'Grid copies',
    description: "Groups spread their atomic additions over this many, so that the source's voxel is no bottleneck.",
    choices: ['auto', 1, 4, 16, 64],
    max: 256,
  },
];

const fraction = (id: string, label: string): Metric => ({ id, label, unit: '', better: 'neither', isRate: false });

export const photonInfo: WorkloadInfo = {
  id: 'photon',
  title: 'Photon Monte Carlo',
  question: 'Does vectorising a branchy kernel by hand help or hurt?',
  description: 'Light scattered, absorbed and reflected in a volume of voxels, one random photon at a time.',
  metrics: [
    { id: 'photonsPerMs', label: 'Speed', unit: 'photon/ms', better: 'higher', isRate: true },
    fraction('absorbed', 'Absorbed'),
    fraction('reflected', 'Reflected'),
    fraction('transmitted', 'Transmitted'),
    { ...fraction('referenceError', 'Error'), better: 'lower' },
    fraction('standardError', 'Noise'),
  ],
  axes: AXES,
};
