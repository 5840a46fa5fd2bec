import type { Subject } from '../../../app/model/experiments/editor.ts';
import type { Diagnostic, Edits, Inspection } from '../../../app/model/experiments/experiment.ts';
import type { Params } from '../../../app/model/workloads/workload.ts';

export type Panel = 'arguments' | 'results' | 'why' | 'outputs' | 'check' | 'assembly' | 'opencl';

/** What the parts of a project need of it. */
export interface OpenProject {
  readonly subject: Subject;
  readonly texts: Edits;
  readonly params: Params;
  readonly inspection?: Inspection;
  panel: Panel;
  refresh(): Promise<void>;
}

/** Diagnostics with the texts that they were made for, so that their lines can follow later edits. */
export interface DiagnosedTexts {
  diagnostics: Diagnostic[];
  texts: Edits;
}
