// Chooses the case that Oclgrind simulates.
import { firstCase, smallCase } from '../experiment/check/small-case.ts';
import type { Experiment } from '../experiment/experiment.ts';
import type { Limits } from '../experiment/script/protocol.ts';
import { InputError } from '../model/errors.ts';
import type { SimulationReport } from '../model/experiments/experiment.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../model/results/run.ts';
import { axesOf } from '../model/workloads/axes.ts';
import type { AxisValues, Params } from '../model/workloads/workload.ts';
import { simulate, type SimulationOptions } from './devices/oclgrind.ts';
import { Scripts } from './python/scripts.ts';

/** A small case for a simulator, with its script's inputs. A script that cannot make smaller ones gets the usual sizes. */
async function smallScriptedCase(
  workload: Experiment,
  chosen: AxisValues,
  scripts: Scripts,
  limits: Limits,
): Promise<ReturnType<typeof smallCase>> {
  if (!workload.script) return smallCase(workload, chosen);
  const supply = async (params: Params): Promise<void> => {
    const failure = await scripts.supply({ workload, params }, limits, () => undefined);
    if (failure?.status === 'cancelled') return;
    if (failure) throw new InputError(failure.message);
    workload.validate(params);
  };
  const atSizesOf = (params: Params): ReturnType<typeof smallCase> => {
    const sizes = workload.info.axes
      .filter(({ role }) => role === 'problem')
      .map(({ id }) => [id, params[id]] as const);
    return smallCase(workload, { ...chosen, ...axesOf(Object.fromEntries(sizes)) });
  };
  try {
    const small = smallCase(workload, chosen);
    await supply(small.params);
    return { ...small, isSampled: atSizesOf(small.params).isSampled };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const usual = firstCase(workload, chosen);
    await supply(usual);
    return atSizesOf(usual);
  }
}

/** The simulator looks at accesses and not at results, so only `inputs` is called. */
export async function simulateSmallCase(
  experiment: Experiment,
  chosen: AxisValues,
  options: SimulationOptions,
): Promise<SimulationReport> {
  const limits = { timeoutSeconds: options.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS, signal: options.signal };
  const scripts = new Scripts();
  try {
    return await simulate(experiment, await smallScriptedCase(experiment, chosen, scripts, limits), options);
  } finally {
    scripts.close();
  }
}
