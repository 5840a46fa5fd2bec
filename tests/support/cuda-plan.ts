import { findNvcc } from '../../app/backends/cuda/nvcc.ts';
import { cudaProbe } from '../../app/backends/cuda/probe.ts';
import { signaturesOf } from '../../app/engine/signatures.ts';
import { Experiment } from '../../app/experiment/experiment.ts';
import { Files } from '../../app/experiment/file/files.ts';
import { compileForH200, h200 } from './nvrtc.ts';

export const nvcc = findNvcc();

/** One case of an experiment, compiled and bound as for an H200. Only a GPU can tell the size of a struct. */
export function planForH200(file, params = {}, edits = {}) {
  const experiment = new Experiment(Files.open(file, edits));
  const chosen = { ...Object.fromEntries(experiment.info.axes.map(({ id, choices }) => [id, choices[0]])), ...params };
  experiment.validate(chosen);
  const recipe = experiment.prepare(chosen, h200);
  const compiled = compileForH200(recipe.source, recipe.options, nvcc);
  const infoOf = (wanted) => compiled.kernels.find(({ name }) => name === wanted);
  const program = { parameters: (name) => infoOf(name).parameters, typeProbe: cudaProbe(infoOf) };
  const plan = recipe.plan({
    kernels: () => compiled.kernels.map(({ name }) => name),
    signature: signaturesOf(null, program, '', []),
    requiredGroup: () => null,
    localBytes: () => 0,
    maxGroupSize: () => 1024,
  });
  return { ...plan, compiled };
}
