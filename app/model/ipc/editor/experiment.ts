import { subjectSchema } from '../../experiments/editor.ts';
import type { Inspection } from '../../experiments/experiment.ts';
import { run, takes } from '../takes.ts';

export const EXPERIMENT_CALLS = {
  /** `paths` are the named files that may now be read. */
  inspect: takes(subjectSchema).gives<{ inspection: Inspection; paths: string[] }>(),
  /** These two give a path to open. */
  writeProposal: takes(subjectSchema).gives<string>(),
  experimentOfRun: takes(run).gives<string>(),
};
