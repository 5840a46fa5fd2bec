// Made-up figures whose every value a test knows.
import { range } from '../analysis/runs.ts';

const time = { label: 'Time', unit: 'ms', values: range(10, (at) => at) };
const side = (label) => ({ label, unit: 'm', range: [0, 2], count: 2 });

/** Its bottom left cell holds the time, and its top right cell 255. */
export const slice = (changes = {}) => ({
  ...{ kind: 'slice', title: 'Heat', x: side('x'), y: side('y'), time },
  value: { label: 'Heat', unit: 'K', range: [0, 255] },
  frames: time.values.map((at) => Buffer.from([at, 100, 200, 255]).toString('base64')),
  ...changes,
});

export const curves = (changes = {}) => ({
  ...{ kind: 'curves', title: 'Total', x: time, y: { label: 'Total', unit: 'J' } },
  curves: [{ label: 'Inside', values: time.values.map((at) => 1000 + at) }],
  ...changes,
});

export const DAMAGED = {
  'a short frame': slice({ frames: slice().frames.with(3, 'AA==') }),
  'fewer frames than times': slice({ frames: slice().frames.slice(1) }),
  'an empty axis': slice({ x: { ...side('x'), range: [1, 1] } }),
  'a short curve': curves({ curves: [{ label: 'Inside', values: [1] }] }),
  'no points': curves({ x: { ...time, values: [] }, curves: [] }),
};

export function withFigures(run, figures) {
  return { ...run, results: run.results.map((result) => ({ ...result, evidence: { ...result.evidence, figures } })) };
}
