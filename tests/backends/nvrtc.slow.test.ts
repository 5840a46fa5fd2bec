import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Unsupported } from '../../app/model/errors.ts';
import { expandAxes } from '../../app/model/workloads/axes.ts';
import { kernelSource } from '../../app/plan/source.ts';
import { loadExperiment } from '../../app/workbench/experiments.ts';
import { workloads } from '../../app/workloads/index.ts';
import { checkout } from '../support/cli.ts';
import { compileForH200, h200, hasNvrtc } from '../support/nvrtc.ts';

/** A transform takes seconds to compile, so these are short, and `bec` leaves the choice of plans to `fft`. */
const FIXED = {
  fft: { size: ['16x128'], points: ['auto'], tile: ['auto'] },
  bec: { grid: ['16x16x16'], plan: ['auto'], width: ['auto'], points: ['auto'], tile: ['auto'] },
};

/** The first case, then each other choice of one axis at a time, wherever that makes another program. */
function programsOf(workload) {
  const defaults = workload.defaults([h200], true);
  const first = Object.fromEntries(Object.entries(defaults).map(([id, values]) => [id, values.slice(0, 1)]));
  const sweeps = workload.info.axes.map(({ id, kind, choices, only }) => ({
    ...first,
    ...only,
    [id]: kind === 'choice' ? choices : first[id],
    ...FIXED[workload.info.id],
  }));
  const programs = new Map();
  for (const params of sweeps.flatMap((values) => expandAxes(workload.info.axes, values))) {
    try {
      const { source, options } = workload.prepare(params, h200);
      if (workload.allows?.(params) ?? true) programs.set(source + options, { source, options, params });
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
    }
  }
  return [...programs.values()];
}

function failuresAmong(programs) {
  return programs.flatMap(({ source, options, params }) => {
    try {
      return compileForH200(source, options).kernels.length > 0 ? [] : { params, log: 'It has no kernel.' };
    } catch (error) {
      return { params, log: error.log ?? error.message };
    }
  });
}

const examples = readdirSync(join(checkout, 'examples'), { recursive: true }).filter((path) => path.endsWith('.yaml'));

describe.skipIf(!hasNvrtc)('NVRTC compiles', () => {
  test.each(workloads.map((workload) => [workload.info.id, workload]))('every kernel of %s', (_, workload) => {
    const programs = programsOf(workload);
    expect(programs).not.toEqual([]);
    expect(failuresAmong(programs)).toEqual([]);
  });

  test('the cache flush, and the tour of OpenCL C', () => {
    const sources = [kernelSource('flush.cl'), readFileSync(join(import.meta.dirname, 'semantics.cl'), 'utf8')];
    expect(failuresAmong(sources.map((source) => ({ source })))).toEqual([]);
  });

  test.each(examples)('the example %s', (path) => {
    const experiment = loadExperiment(join(checkout, 'examples', path));
    const values = Object.entries(experiment.defaults()).map(([id, [value]]) => [id, value]);
    expect(failuresAmong([experiment.prepare(Object.fromEntries(values), h200)])).toEqual([]);
  });
});
