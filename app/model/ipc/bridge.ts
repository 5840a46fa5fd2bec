import { z } from 'zod';
import type { DeviceList } from '../devices/device.ts';
import { editsSchema } from '../experiments/editor.ts';
import { compareRequestSchema, type Comparison } from '../results/comparison.ts';
import {
  caseIdentitySchema,
  historyQuerySchema,
  type HistoryFacets,
  type HistoryPage,
  type ImportOutcome,
  type TrendPoint,
} from '../results/history.ts';
import type { Evidence } from '../results/result.ts';
import {
  MAX_LABEL_LENGTH,
  MAX_NOTES_LENGTH,
  runRequestSchema,
  type Run,
  type RunEvent,
  type RunPreview,
  type RunRequest,
  type Sweep,
} from '../results/run.ts';
import type { WorkloadInfo } from '../workloads/workload.ts';
import { editorPayloadSchemas, type EditorAnswers } from './editor-calls.ts';
import { remotePayloadSchemas, type RemoteAnswers } from './remote-calls.ts';
import { runtimePayloadSchemas, type RuntimeAnswers } from './runtime-calls.ts';
import { tracePayloadSchemas, type TraceAnswers } from './trace-calls.ts';

export const CALL_CHANNEL = 'weir:call';
export const DROP_CHANNEL = 'weir:drop';
export const NOTICE_CHANNEL = 'weir:notice';

export const themeSchema = z.enum(['system', 'light', 'dark']);
export type Theme = z.infer<typeof themeSchema>;

export const REPORT_FORMATS = { html: 'Web page', pdf: 'PDF', md: 'Markdown', csv: 'CSV', json: 'JSON' } as const;
export type ReportFormat = keyof typeof REPORT_FORMATS;

const nothing = z.undefined();
const run = z.string().min(1).max(100);
const runs = z.array(run).min(1).max(1000);
/** Unsaved text from the editor. */
const edits = editsSchema.optional();
const order = runRequestSchema.extend({ edits });

/** Everything that the window may ask of the main process, with the payload that each call takes. */
export const payloadSchemas = {
  session: nothing,
  devices: z.object({ refresh: z.boolean() }),
  preview: order,
  starterRequest: nothing,
  /** A built-in workload's id. */
  questionSweep: z.string().max(100),
  start: order,
  runAgain: z.object({ run, edits }),
  resume: z.object({ run, edits }),
  cancel: run,

  history: historyQuerySchema,
  facets: nothing,
  baseline: nothing,
  run,
  studiedRun: run,
  searches: run,
  evidence: z.object({ run, index: z.number().int().nonnegative() }),
  samples: run,
  trend: caseIdentitySchema,
  compare: compareRequestSchema,
  annotate: z.object({
    run,
    changes: z.object({
      label: z.string().max(MAX_LABEL_LENGTH).optional(),
      notes: z.string().max(MAX_NOTES_LENGTH).optional(),
    }),
  }),
  pinBaseline: run.nullable(),
  delete: runs,
  restore: runs,

  saveReport: z.object({
    runs,
    format: z.enum(Object.keys(REPORT_FORMATS) as ReportFormat[]),
    comparison: compareRequestSchema.optional(),
  }),
  saveChart: z.object({ name: z.string().regex(/^[\w-]{1,100}$/), png: z.instanceof(Uint8Array) }),
  exportRuns: runs,
  /** A dropped file's path, or null to ask for one. */
  importRuns: z.string().min(1).nullable(),
  /** The dialog's title. */
  chooseFile: z.string().max(200),

  setTheme: themeSchema,
  copyText: z.string(),
  showLastSaved: nothing,
  showDataFolder: nothing,

  ...editorPayloadSchemas,
  ...tracePayloadSchemas,
  ...remotePayloadSchemas,
  ...runtimePayloadSchemas,
};

export interface Session {
  version: string;
  theme: Theme;
  workloads: WorkloadInfo[];
  activeRuns: string[];
}

/** The name of the file written, or null where the user dismissed the dialog. */
export type SavedFile = string | null;

interface Answers extends EditorAnswers, TraceAnswers, RemoteAnswers, RuntimeAnswers {
  session: Session;
  devices: DeviceList;
  preview: RunPreview;
  starterRequest: RunRequest;
  questionSweep: Sweep;
  start: string;
  runAgain: string;
  resume: string;
  history: HistoryPage;
  facets: HistoryFacets;
  /** The pinned run's id. */
  baseline: string | null;
  run: Run;
  /** With its `studies`. */
  studiedRun: Run;
  searches: Run['races'];
  evidence: Evidence;
  samples: Record<number, number[]>;
  trend: TrendPoint[];
  compare: Comparison;
  delete: string[];
  saveReport: SavedFile;
  saveChart: SavedFile;
  exportRuns: SavedFile;
  importRuns: ImportOutcome | null;
  /** Its path, or null where the user dismissed the dialog. */
  chooseFile: string | null;
}

export type CallName = keyof typeof payloadSchemas;
export type Payload<Name extends CallName> = z.infer<(typeof payloadSchemas)[Name]>;
export type Answer<Name extends CallName> = Name extends keyof Answers ? Answers[Name] : void;
export type Handlers = { [Name in CallName]: (payload: Payload<Name>) => Answer<Name> | Promise<Answer<Name>> };

/** Failures travel as data: Electron rewords a thrown error's message and drops the rest. */
export type Reply<Value> = { ok: true; value: Value } | { ok: false; message: string };

export type MenuCommand =
  | `go-${'home' | 'setup' | 'history' | 'compare' | 'devices' | 'editor'}`
  | `report-${ReportFormat}`
  | 'new-experiment'
  | 'open'
  | 'save'
  | 'back'
  | 'find'
  | 'run'
  | 'cancel'
  | 'import'
  | 'export'
  | 'shortcuts';

/** What the main process tells the window unasked. */
export type Notice =
  | { type: 'runs'; events: RunEvent[] }
  | { type: 'command'; command: MenuCommand }
  | { type: 'theme'; theme: Theme }
  | { type: 'file-changed'; path: string };

/** `window.weir`. */
export interface Bridge {
  call<Name extends CallName>(name: Name, payload: Payload<Name>): Promise<Reply<Answer<Name>>>;
  onNotice(listener: (notice: Notice) => void): () => void;
  /** Takes a DOM `File`; empty where it is not a file on disk. The editor may then open it. */
  pathOf(file: unknown): string;
}
