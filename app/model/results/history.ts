import * as z from 'zod';
import { paramsSchema } from '../workloads/workload.ts';
import type { Result } from './result.ts';
import type { RunSummary } from './run.ts';

/** How long a deleted run can be restored. */
export const UNDO_DAYS = 30;

export const historyQuerySchema = z.object({
  /** Every word must occur in the id, label, notes, host, a workload's id or title, a device or a driver. */
  search: z.string().max(500).optional(),
  workload: z.string().optional(),
  /** A device's id, part of its name, `gpu` or `cpu`. */
  device: z.string().optional(),
  driver: z.string().optional(),
  label: z.string().optional(),
  /** From this instant, and before that one. */
  since: z.iso.datetime().optional(),
  before: z.iso.datetime().optional(),
  /** Only among these runs. */
  ids: z.array(z.string()).optional(),
  /** Lists the deleted runs instead. */
  deleted: z.boolean().optional(),
  offset: z.number().int().nonnegative().optional(),
  limit: z.number().int().positive().optional(),
});
export type HistoryQuery = z.infer<typeof historyQuerySchema>;

/** Newest first. `total` counts every match. */
export interface HistoryPage {
  runs: RunSummary[];
  total: number;
}

/** The values that the filters can take. */
export interface HistoryFacets {
  workloads: string[];
  /** By workload. */
  titles: Record<string, string>;
  devices: { id: string; label: string }[];
  drivers: string[];
  labels: string[];
}

export const caseIdentitySchema = z.object({ workload: z.string(), deviceId: z.string(), params: paramsSchema });
export type CaseIdentity = z.infer<typeof caseIdentitySchema>;

/** One case in one run. A trend lists them oldest first. */
export interface TrendPoint {
  runId: string;
  startedAt: string;
  label: string;
  driver: string;
  result: Result;
  /** What differs from the point before. */
  changes: ('driver' | 'source' | 'options')[];
}

export interface ImportOutcome {
  added: string[];
  alreadyPresent: string[];
  /** The runs that took a label or notes from the file. Absent if none, like `remarks`. */
  updated?: string[];
  /** What differs in the file but was not taken, and why. */
  remarks?: string[];
  /** Of a file that could be checked only in part. */
  warning?: string;
}
