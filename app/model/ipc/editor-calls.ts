import { z } from 'zod';
import {
  draftSchema,
  pathSchema,
  subjectSchema,
  textSchema,
  type ComputedOutputs,
  type Example,
  type Unencodable,
  type OpenedFile,
  type RecentFile,
} from '../experiments/editor.ts';
import type { Diagnostic, GeneratedSource, Inspection, SimulationReport } from '../experiments/experiment.ts';
import { outputViewSchema, type OutputPage } from '../results/outputs.ts';
import { runRequestSchema } from '../results/run.ts';
import { paramsSchema } from '../workloads/workload.ts';

const nothing = z.undefined();
const run = z.string().min(1).max(100);
const oneCase = subjectSchema.extend({ params: paramsSchema });

/** The editor's part of the bridge. Each path must be one that the user opened, or that such a file names. */
export const editorPayloadSchemas = {
  recentFiles: nothing,
  examples: nothing,
  chooseExperiment: nothing,
  createExperiment: nothing,
  copyExample: z.string().max(200),
  writeProposal: subjectSchema,
  experimentOfRun: run,

  openExperiment: pathSchema,
  readFile: pathSchema,
  /** Writes only if the file still holds `base`. */
  saveFile: z.object({
    path: pathSchema,
    text: textSchema,
    base: textSchema.nullable(),
    asUtf8: z.boolean().optional(),
  }),
  keepDraft: z.object({ path: pathSchema, draft: draftSchema.nullable() }),
  showFile: pathSchema,

  inspect: subjectSchema,
  generatedSource: oneCase,
  simulate: oneCase,
  diagnostics: run,
  computeOutputs: oneCase.extend({ devices: runRequestSchema.shape.devices }),
  outputPage: outputViewSchema,
};

export interface EditorAnswers {
  recentFiles: RecentFile[];
  examples: Example[];
  /** These five give a path to open, or null where the user dismissed the dialog. */
  chooseExperiment: string | null;
  createExperiment: string | null;
  copyExample: string;
  writeProposal: string;
  experimentOfRun: string;
  openExperiment: OpenedFile;
  readFile: OpenedFile;
  /** What the file holds afterwards, and what kept it from being written. */
  saveFile: { onDisk: string | null; unencodable?: Unencodable };
  /** `paths` are the named files that may now be read. */
  inspect: { inspection: Inspection; paths: string[] };
  generatedSource: GeneratedSource;
  simulate: SimulationReport;
  diagnostics: Diagnostic[];
  computeOutputs: ComputedOutputs;
  outputPage: OutputPage;
}
