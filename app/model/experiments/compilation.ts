import * as z from 'zod';
import type { CompilerReport } from '../devices/compiler.ts';
import { paramsSchema, type Params } from '../workloads/workload.ts';
import { subjectSchema } from './editor.ts';
import type { Diagnostic } from './experiment.ts';

/** Axes that `params` leaves out are those of the first case. A report takes longer than a build. */
export const compileRequestSchema = subjectSchema.extend({
  params: paramsSchema,
  device: z.string().max(200),
  wantsReport: z.boolean(),
});
export type CompileRequest = z.infer<typeof compileRequestSchema>;

/** What came of building one case, without launching it. */
export interface Compilation {
  params: Params;
  /** The id of the device that built it, which is another where the chosen one is elsewhere or lacks the language. */
  device: string;
  diagnostics: Diagnostic[];
  report: CompilerReport | null;
  /** Why the compiler gave no answer, as when it crashed or hung. */
  failure?: string;
}
