import * as z from 'zod';
import { paramsSchema } from '../workloads/workload.ts';
import type { Result } from './result.ts';
import type { RunSummary } from './run.ts';

export const historyQuerySchema = z.object({
  /** Every word must occur in the id, label, notes, host, a workload, a device or a driver. */
  search: z.string().max(500).optional(),
  workload: z.string().optional(),
  /** A device's id, part of its name, `gpu` or `cpu`. */
  device: z.string().optional(),
  driver: z.string().optional(),
  label: z.string().optional(),
  /** From this instant, and before that one. */
  since: z.iso.datetime().optional(),
  before: z.iso.datetime().optional(),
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
  devices: { id: string; name: string }[];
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
  /** Of a file that could be checked only in part. */
  warning?: string;
}
