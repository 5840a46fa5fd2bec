import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { isBarePath, withoutKernelEnding } from '../model/experiments/experiment.ts';
import type { Sweep } from '../model/workloads/workload.ts';
import { proposeExperiment } from '../workbench/experiments.ts';
import { tell } from './output.ts';

/** Says nothing of an experiment file or a built-in workload. */
export function tellAssumptions({ file, axes, flags }: Omit<Sweep, 'workload'>): void {
  if (!file || !isBarePath(file)) return;
  const { assumptions } = proposeExperiment(file, {}, { axes, flags });
  if (assumptions.length === 0) return;
  const beside = `${withoutKernelEnding(file)}.yaml`;
  tell(
    existsSync(beside)
      ? `You named the kernel, so ${basename(beside)} is not used, and Weir assumed this.`
      : 'With no experiment file, Weir assumed this. "weir init" writes it down for you to change.',
  );
  for (const assumption of assumptions) tell(`  ${assumption}`);
}
