// Calls Slurm's programs, and reads their answers.
import { execFile } from 'node:child_process';
import { userInfo } from 'node:os';
import { promisify } from 'node:util';
import { InputError } from '../../model/errors.ts';
import { hint } from '../../model/hint.ts';

export interface Submitted {
  job: number;
  /** Absent for the cluster that the machine belongs to. */
  cluster?: string;
}

/** What Slurm knows of one task. It forgets those that ended some minutes ago. */
export interface Task extends Submitted {
  shard: number;
  state: string;
  reason: string;
  node: string;
}

/** Where a run's tasks may be. */
export interface JobSearch {
  runId: string;
  /** Null where `sbatch` named none, or its answer was lost. */
  clusters: (string | null)[];
  /** The user's own options for `sbatch`. */
  sbatch: string[];
}

/** Slurm could not find the cluster that it was told of, so it sent nothing there. */
export class NoClusterError extends InputError {}

/** Slurm's programs exit with 1 for every failure, so only these words of theirs set that one apart. */
const NO_CLUSTER = /can't be reached now, or it is an invalid entry for|Only local cluster communication is available/;

const PATIENCE_MS = 120_000;

/** Jobs are found by name: Slurm reuses ids, and a Weir that dies while submitting never learns the id. */
export const jobName = (runId: string): string => `weir-${runId}`;

export async function slurm(program: string, args: string[], cwd?: string): Promise<string> {
  // These variables would make sbatch wait for the job, filter the jobs that the others see, or make scancel ask.
  const unwanted = program === 'sbatch' ? /^SBATCH_WAIT$/ : /^(SQUEUE_|SCANCEL_|SLURM_CLUSTERS$)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !unwanted.test(name)));
  try {
    return (await promisify(execFile)(program, args, { cwd, env, timeout: PATIENCE_MS })).stdout;
  } catch (error) {
    const { code, stderr } = error as { code: unknown; stderr?: string };
    if (code === 'ENOENT')
      throw new InputError(
        `${program} is not on PATH. Run Weir on the cluster${hint(', or name its login node with --host')}.`,
      );
    const Failure = NO_CLUSTER.test(stderr ?? '') ? NoClusterError : InputError;
    throw new Failure(`${program} failed: ${stderr?.trim().replaceAll(`${program}: `, '') || 'it did not answer.'}`);
  }
}

/** From the answer of `sbatch --parsable`, around which a site's plug-ins may print lines of their own. */
export function submittedJob(answer: string): Submitted {
  const [, id, cluster] = [...answer.matchAll(/^(\d+)(?:;(\S+))?\s*$/gm)].at(-1) ?? [];
  if (!id) throw new InputError(`sbatch submitted no job. ${answer.trim()}`);
  return { job: Number(id), cluster };
}

/** A job whose cluster is not known is on the machine's own, or on one that `sbatch` was told of. */
function clustersOf({ clusters, sbatch }: JobSearch): (string | undefined)[] {
  const options = sbatch.map((word) => /^(?:-M|--clusters?=)(.+)/.exec(word)?.[1]);
  const asked = options.findLast(Boolean) ?? process.env.SLURM_CLUSTERS ?? process.env.SBATCH_CLUSTERS;
  return [...new Set(clusters.flatMap((cluster) => cluster ?? [undefined, asked || undefined]))];
}

/** Only the user's own jobs: anyone may give a job that name, and a list of all jobs burdens a large cluster. */
function filtersFor(runId: string, cluster: string | undefined): string[] {
  const user = process.geteuid?.() ?? userInfo().username;
  return [`--name=${jobName(runId)}`, `--user=${user}`, ...(cluster ? [`--clusters=${cluster}`] : [])];
}

/** `squeue` heads each cluster's rows with its name, even without a header. */
export function tasksIn(listing: string, asked?: string): Task[] {
  let cluster = asked;
  return listing.split('\n').flatMap((line) => {
    cluster = /^CLUSTER: (\S+)/.exec(line)?.[1] ?? cluster;
    const [, job, shard, state, node, reason] = /^(\d+)\|(\d+)\|(\w+)\|([^|]*)\|(.*)/.exec(line) ?? [];
    // In a federation, that is the copy of a job which another cluster has started.
    return !job || state === 'REVOKED' ? [] : { job: Number(job), cluster, shard: Number(shard), state, node, reason };
  });
}

export async function tasksOf(search: JobSearch): Promise<Task[]> {
  const format = ['--noheader', '--all', '--array', '--states=all', '--format=%F|%K|%T|%N|%r'];
  const lists = clustersOf(search).map(async (cluster) =>
    tasksIn(await slurm('squeue', [...format, ...filtersFor(search.runId, cluster)]), cluster),
  );
  return (await Promise.all(lists)).flat();
}

export async function cancelTasks(search: JobSearch): Promise<void> {
  await Promise.all(clustersOf(search).map((cluster) => slurm('scancel', filtersFor(search.runId, cluster))));
}
