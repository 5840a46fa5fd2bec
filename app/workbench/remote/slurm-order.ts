// What lies in a run's folder on the cluster: the order for its tasks, and a result file and a log from each.
import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod';
import type { Answer, Question } from '../../experiment/script/protocol.ts';
import { deviceSchema } from '../../model/devices/device.ts';
import { hostSchema } from '../../model/devices/remote.ts';
import { unlessThrown } from '../../model/errors.ts';
import { fullRunSchema, type RunRequest } from '../../model/results/run.ts';
import type { Params } from '../../model/workloads/workload.ts';
import type { Snapshot } from '../../plan/workload.ts';

export const ORDER_FILE = 'order.json';
export const SCRIPT_FILE = 'task.sh';
export const COPIES_FOLDER = 'copies';

/** `%a` is what `sbatch` calls the shard. */
export const logFile = (shard: number | '%a'): string => `shard-${shard}.log`;
export const resultFile = (shard: number): string => `shard-${shard}.json.gz`;

export interface Order {
  request: RunRequest;
  workloads: { workload: string; snapshot?: Snapshot }[];
  /** Each shard's points, to be measured on every chosen device of its node. */
  shards: { workload: string; params: Params }[][];
  /** What each script's `expected` gave. */
  expected?: Record<string, Answer[]>;
}

const texts = z.record(z.string(), z.string());
const like = z.object({ shape: z.array(z.number()), kind: z.string() });
const questionSchema = z.object({
  instance: z.number().optional(),
  before: z.object({ hasCompared: z.boolean(), unchecked: z.array(z.string()) }).optional(),
  script: z.string(),
  call: z.literal('check'),
  values: texts,
  problem: z.array(z.string()),
  arrays: z.record(z.string(), z.object({ isPadded: z.boolean().optional(), like: like.optional() })),
  files: texts,
});

const shardResultsSchema = z.object({
  node: z.string(),
  machine: hostSchema,
  savedAt: z.iso.datetime(),
  isComplete: z.boolean(),
  /** Why the task could not begin. */
  error: z.string().nullable(),
  devices: z.array(deviceSchema),
  caseCount: z.number().int().nonnegative(),
  /** Without the cases that it has not reached. */
  results: fullRunSchema.shape.results,
  /** By the index of a case, its outputs that wait for a script's `check`. */
  unjudged: z.record(z.string(), z.array<z.ZodType<Question>>(questionSchema)).optional(),
});
export type ShardResults = z.infer<typeof shardResultsSchema>;

/** Gzipped for the checksum, which exposes a damaged file. */
export function encodeShard(results: ShardResults): Buffer {
  return gzipSync(JSON.stringify(results), { level: 1 });
}

/** Null for a damaged file. */
export function decodeShard(bytes: Buffer): ShardResults | null {
  return unlessThrown(() => shardResultsSchema.parse(JSON.parse(gunzipSync(bytes).toString())), null);
}
