import { execFile } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { shellCommand } from '../../model/command-line.ts';
import type { SlurmSettings } from '../../model/devices/slurm.ts';
import { InputError } from '../../model/errors.ts';
import { hint } from '../../model/hint.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { packageRoot } from '../../system/paths.ts';
import { deviceNode } from '../devices/node.ts';
import { logFile, ORDER_FILE, resultFile, SCRIPT_FILE, type Order } from './slurm-order.ts';

/** What Slurm knows of one task. It forgets those that ended some minutes ago. */
export interface Task {
  job: number;
  shard: number;
  state: string;
  reason: string;
  node: string;
}

const PATIENCE_MS = 120_000;

/** Jobs are found by name: Slurm reuses ids, and a Weir that dies while submitting never learns the id. */
const jobName = (runId: string): string => `weir-${runId}`;

async function slurm(program: string, args: string[], cwd?: string): Promise<string> {
  // These variables would filter the jobs that squeue and scancel see, or make scancel ask for confirmation.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(SQUEUE|SCANCEL)_/.test(name)));
  try {
    return (await promisify(execFile)(program, args, { cwd, env, timeout: PATIENCE_MS })).stdout;
  } catch (error) {
    const { code, stderr } = error as { code: unknown; stderr?: string };
    if (code === 'ENOENT')
      throw new InputError(
        `${program} is not on PATH. Run Weir on the cluster${hint(', or name its login node with --host')}.`,
      );
    throw new InputError(`${program} failed: ${stderr?.trim().replaceAll(`${program}: `, '') || 'it did not answer.'}`);
  }
}

function taskScript(folder: string): string {
  const command = shellCommand([deviceNode(), join(packageRoot, 'dist', 'cli.js'), 'task', folder]);
  return `#!/bin/sh\nexport ELECTRON_RUN_AS_NODE=1\nexec ${command} "$SLURM_ARRAY_TASK_ID"\n`;
}

/** Services for the machine that has `sbatch`. Each run has a folder of its own under `base`. */
export function slurmServices(base: string) {
  const folderOf = (runId: string): string => join(base, 'runs', runId);
  /** The folders of orders that Slurm has not been told of. No run will ever collect them. */
  const unsubmitted = new Set<string>();
  return {
    unsubmitted,

    /** Gives the run's folder. */
    async placeOrder({ runId, order }: { runId: string; order: Order }): Promise<string> {
      await slurm('sbatch', ['--version']);
      const folder = folderOf(runId);
      if (folder.includes('\\'))
        throw new InputError(
          `Slurm cannot write logs under ${base}, which has a backslash. Choose another ${hint('--')}folder.`,
        );
      unsubmitted.add(folder);
      writeFileAtomically(join(folder, ORDER_FILE), JSON.stringify(order));
      writeFileAtomically(join(folder, SCRIPT_FILE), taskScript(folder));
      return folder;
    },

    withdrawOrder: (runId: string): void => rmSync(folderOf(runId), { recursive: true, force: true }),

    /** Gives the array's job id. */
    async submit(job: { runId: string; folder: string; shards: number[]; settings: SlurmSettings }): Promise<number> {
      const { runId, folder, shards, settings } = job;
      unsubmitted.delete(folder);
      if (!existsSync(join(folder, ORDER_FILE)))
        throw new InputError(
          `${folder} is gone. ${hint(`"weir rerun ${runId}"`, 'Run again')} submits the whole run anew.`,
        );
      const chosen = (['partition', 'gres', 'time'] as const).flatMap((name) =>
        settings[name] ? `--${name}=${settings[name]}` : [],
      );
      const log = join(folder.replaceAll('%', '%%'), logFile('%a'));
      // Weir's own options come last, so that they override the user's.
      const own = [`--job-name=${jobName(runId)}`, `--array=${shards.join()}`, `--output=${log}`];
      const answer = await slurm(
        'sbatch',
        [...(settings.sbatch ?? []), ...chosen, ...own, '--parsable', SCRIPT_FILE],
        folder,
      );
      const id = /^\d+/m.exec(answer)?.[0];
      if (!id) throw new InputError(`sbatch submitted no job. ${answer.trim()}`);
      return Number(id);
    },

    async tasks(runId: string): Promise<Task[]> {
      const args = [
        '--noheader',
        '--all',
        '--array',
        '--states=all',
        `--name=${jobName(runId)}`,
        '--format=%F|%K|%T|%N|%r',
      ];
      const rows = (await slurm('squeue', args))
        .split('\n')
        .filter(Boolean)
        .map((line) => line.split('|'));
      return rows.map(([job, shard, state, node, reason]) => ({
        job: Number(job),
        shard: Number(shard),
        state,
        node,
        reason,
      }));
    },

    cancelTasks: async (runId: string): Promise<void> => void (await slurm('scancel', [`--name=${jobName(runId)}`])),

    /** What a task has left in the folder. `log` is the end of it, or null where there is none. */
    traces({ folder, shard }: { folder: string; shard: number }): { results: string | null; log: string | null } {
      const [results, log] = [resultFile(shard), logFile(shard)].map((name) => join(folder, name));
      return {
        results: existsSync(results) ? results : null,
        log: existsSync(log) ? readFileSync(log, 'utf8').slice(-2000) : null,
      };
    },
  };
}
