import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { shellCommand } from '../../model/command-line.ts';
import type { SlurmSettings } from '../../model/devices/slurm.ts';
import { InputError } from '../../model/errors.ts';
import { hint } from '../../model/hint.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { namesIn } from '../../system/names-in.ts';
import { packageRoot } from '../../system/paths.ts';
import { deviceNode } from '../devices/node.ts';
import {
  cancelTasks,
  jobName,
  NoClusterError,
  slurm,
  submittedJob,
  tasksOf,
  type Submitted,
} from './slurm-commands.ts';
import { logFile, ORDER_FILE, resultFile, SCRIPT_FILE, type Order } from './slurm-order.ts';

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

    /** `noCluster` is returned, since an error loses its class on the way from a host. */
    async submit(job: {
      runId: string;
      folder: string;
      shards: number[];
      settings: SlurmSettings;
    }): Promise<Submitted | { noCluster: string }> {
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
      // Unless told otherwise, some clusters append to the log of an earlier try.
      const options = [
        '--open-mode=truncate',
        ...(settings.sbatch ?? []),
        ...chosen,
        ...own,
        '--parsable',
        SCRIPT_FILE,
      ];
      return slurm('sbatch', options, folder).then(submittedJob, (error: unknown) => {
        if (error instanceof NoClusterError) return { noCluster: error.message };
        throw error;
      });
    },

    tasks: tasksOf,
    cancelTasks,

    /** What a task has left in the folder. `log` is the end of it, or null where there is none. */
    traces({ folder, shard }: { folder: string; shard: number }): { results: string | null; log: string | null } {
      // NFS remembers for up to a minute that a file was missing, but reads a folder afresh.
      const names = namesIn(folder);
      const [results, log] = [resultFile(shard), logFile(shard)].map((name) =>
        names.includes(name) ? join(folder, name) : null,
      );
      return { results, log: log && readFileSync(log, 'utf8').slice(-2000) };
    },
  };
}
