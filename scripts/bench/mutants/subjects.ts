// What is mutated: every example and every built-in workload, in small cases that reach most of their code.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isExperimentPath } from '../../../app/model/experiments/experiment.ts';
import type { AxisValues, Params, Sweep } from '../../../app/model/workloads/workload.ts';
import { packageRoot } from '../../../app/system/paths.ts';
import { loadExperiment } from '../../../app/workbench/experiments.ts';
import { workloads } from '../../../app/workloads/index.ts';

export interface Subject {
  name: string;
  sweeps: Sweep[];
  /** Changes to a case that leave it as right as it was. The spread of their outputs is its noise. */
  repeats: Params[];
  /** Its original may fail, and that is no false alarm. */
  isWrongOnPurpose: boolean;
}

type Values = Record<string, AxisValues[string] | AxisValues[string][number]>;

const STREAM = { type: 'float', layout: 'buffer', width: 4, store: 'plain', n: 100_003 };
const ACCESS = { n: 2 ** 15, group: '16x16' };
const PIPELINE = { iterations: 20, sync: 'flush' };
const POLYNOMIALS = { n: 1024, length: 16, call: 'inline' };
const CONDENSATE = { grid: '16x16x32', duration: 1 };
const PHOTON = { photons: 20_000, items: 256 };

/** An example is known by its path. What is not listed here runs its defaults. */
const CASES: Partial<Record<string, Values[]>> = {
  'address-spaces/spaces': [{ n: 2 ** 12 }],
  'blur/blur': [{ w: 512, h: 16 }],
  'brook/black-scholes': [{ n: 1000 }],
  'brook/jacobi': [{ w: 50, h: 36 }],
  'brook/matrix-product': [{ rows: 40, inner: 30, columns: 50 }],
  'brook/saxpy': [{ n: 10_003 }],
  'brook/transpose': [{ n: 100 }],
  'jacobi/jacobi': [{ n: 2 ** 12 }],
  'matmul/matmul': [{ n: 128 }],
  'matmul/matmul-space': [{ n: 128, GX: 8, GY: 4, RX: 2, RY: 8, TK: 8, PAD: [0, 1] }],
  'particles/particles': [{ n: 2 ** 12 }],
  'polynomial/polynomial': [{ n: 2 ** 12 }],
  'reduction/reduction': [{ n: 100_003, ITEMS: 16 }],
  'row-norm/row-norm': [{ rows: 50, columns: 1000, BLOCK: 256 }],
  'sparse/sparse': [{ n: 2 ** 12 }],
  'stencil/stencil': [{ n: 64 }],
  'transpose/transpose': [{ w: 96, h: 64 }],
  'warp-sum/warp-sum': [{ n: 300_007, ITEMS: 4 }],
  stream: [
    { ...STREAM, op: ['triad', 'dot'], items: 6 },
    { ...STREAM, op: 'axpy', type: 'double', layout: 'buffer2d', access: 'vloadn' },
    { ...STREAM, op: 'add', layout: 'image2d' },
    { ...STREAM, op: 'scale', layout: 'image3d' },
  ],
  access: [
    { ...ACCESS, pattern: ['gather', 'scatter'], order: 'shuffled', layout: 'buffer', group: 256 },
    { ...ACCESS, pattern: 'strided', stride: 4, layout: 'folded', group: 256 },
    { ...ACCESS, pattern: 'transpose', layout: 'tiled' },
    { ...ACCESS, pattern: 'random', layout: 'image2d' },
    { ...ACCESS, pattern: 'stencil2d', layout: 'buffer2d' },
    { ...ACCESS, pattern: 'stencil3d', layout: 'image3d' },
  ],
  offload: [{ n: 2 ** 14, method: ['pageable', 'overlapped', 'resident'] }],
  pipeline: [
    { ...PIPELINE, pattern: 'scattered', route: 'global' },
    { ...PIPELINE, pattern: 'uniform', route: 'copy' },
  ],
  'address-spaces': [
    { ...POLYNOMIALS, space: 'local', method: 'template' },
    { ...POLYNOMIALS, space: 'constant', method: 'private' },
  ],
  peak: [{ test: ['fp32', 'int32', 'cache', 'local', 'image', 'enqueue'], width: 4, size: 2 ** 20 }],
  'bec-local': [
    { grid: '16x16x32', potential: 'image3d', math: 'precise', width: 1 },
    { grid: '16x16x32', potential: 'computed', math: 'polynomial', width: 4 },
  ],
  fft: [
    { size: '64x32', type: 'float', plan: 'cooperative', width: 1, radix: 'auto' },
    { size: 1024, batch: 4, type: 'double', direction: 'inverse', plan: 'serial', width: 2, radix: 16 },
  ],
  bec: [
    { ...CONDENSATE, method: 'fused', potential: 'image3d' },
    { ...CONDENSATE, method: 'separate', potential: 'buffer' },
  ],
  photon: [
    { ...PHOTON, scene: 'cube60b', vector: 'scalar' },
    { ...PHOTON, scene: 'slab', vector: 'packet4' },
  ],
};

/** A Monte Carlo answer is as right with other random numbers. */
const REPEATS: Partial<Record<string, Params[]>> = { photon: [2, 3, 4, 5].map((seed) => ({ seed })) };

const WRONG_ON_PURPOSE = ['cast/cast'];

function subjectOf(name: string, what: Omit<Sweep, 'axes'>): Subject {
  const axesOf = (values: Values): AxisValues =>
    Object.fromEntries(Object.entries(values).map(([id, value]) => [id, [value].flat()]));
  return {
    name,
    sweeps: (CASES[name] ?? [{}]).map((values) => ({ ...what, axes: axesOf(values) })),
    repeats: REPEATS[name] ?? [{}],
    isWrongOnPurpose: WRONG_ON_PURPOSE.includes(name),
  };
}

export function allSubjects(): Subject[] {
  const folder = join(packageRoot, 'examples');
  const examples = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(isExperimentPath).sort();
  return [
    // The launcher that classes mutants runs no script.
    ...examples
      .filter((file) => !loadExperiment(join(folder, file)).script)
      .map((file) =>
        subjectOf(file.replace(/\.\w+$/, '').replaceAll('\\', '/'), { workload: '', file: join(folder, file) }),
      ),
    ...workloads.map(({ info }) => subjectOf(info.id, { workload: info.id })),
  ];
}
