import * as z from 'zod';
import { compileRequestSchema, type Compilation } from '../../experiments/compilation.ts';
import { textSchema } from '../../experiments/editor.ts';
import type { Diagnostic, GeneratedSource } from '../../experiments/experiment.ts';
import type { Vocabulary } from '../../experiments/vocabulary.ts';
import { paramsSchema } from '../../workloads/workload.ts';
import { oneCase, run, takes } from '../takes.ts';

export const CODE_CALLS = {
  generatedSource: takes(oneCase).gives<GeneratedSource>(),
  diagnostics: takes(run).gives<Diagnostic[]>(),
  /** Answers once no run is measuring. Null where a later call has overtaken it. */
  compile: takes(compileRequestSchema).gives<Compilation | null>(),
  /** Of the run's first case that has these values and a listing. */
  compilationOfRun: takes(z.object({ run, params: paramsSchema })).gives<Compilation | null>(),
  /** Takes the texts of an experiment's sources. */
  vocabulary: takes(z.array(textSchema)).gives<Vocabulary>(),
};
