import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { isBarePath, withoutKernelEnding } from '../model/experiments/experiment.ts';
import type { Run } from '../model/results/run.ts';
import type { Sweep } from '../model/workloads/workload.ts';
import { proposeExperiment } from '../workbench/experiments.ts';
import { tell } from './output.ts';

/** Says nothing of an experiment file or a built-in workload. */
export function tellAssumptions({ file, axes, flags }: Omit<Sweep, 'workload'>): void {
  if (!file || !isBarePath(file)) return;
  const proposal = proposeExperiment(file, {}, { axes, flags });
  // The numbers are those of the default case.
  const general =
    Object.keys(axes).length > 0 ? proposal.guesses?.map(({ text, general }) => general ?? text) : undefined;
  const assumptions = general ?? proposal.assumptions;
  if (assumptions.length === 0) return;
  const beside = `${withoutKernelEnding(file)}.yaml`;
  tell(
    existsSync(beside)
      ? `You named the kernel, so ${basename(beside)} is not used, and Weir assumed this.`
      : 'With no experiment file, Weir assumed this. "weir init" writes it down for you to change.',
  );
  for (const assumption of assumptions) tell(`  ${assumption}`);
}

/** The run's page advises a change to the experiment, and a bare kernel has no file for that. */
export function tellHowToCheck({ request, results }: Run): void {
  const isBare = request.sweeps.some(({ file }) => file && isBarePath(file));
  if (isBare && results.some(({ status, checkedAgainst }) => status === 'ok' && checkedAgainst === 'nothing'))
    tell('To check the output, say what it must hold: --expect "OUTPUT=2 * INPUT[i]", or --expect OUTPUT=answer.npy.');
}
