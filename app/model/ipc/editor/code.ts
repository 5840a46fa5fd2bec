import type { Diagnostic, GeneratedSource } from '../../experiments/experiment.ts';
import { oneCase, run, takes } from '../takes.ts';

export const CODE_CALLS = {
  generatedSource: takes(oneCase).gives<GeneratedSource>(),
  diagnostics: takes(run).gives<Diagnostic[]>(),
};
