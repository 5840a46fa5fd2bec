import type { Command } from 'commander';
import { resubmit } from '../follow-batch.ts';
import { follow } from '../follow-run.ts';
import { tell } from '../output.ts';
import { withWorkbench } from '../workbench.ts';

export function addResumeCommand(program: Command): void {
  program
    .command('resume')
    .description('go on with a run that was interrupted or cancelled')
    .argument('<run>')
    .option('--json', 'print the run as JSON')
    .action((run: string, options: { json?: boolean }) =>
      withWorkbench(async (workbench) => {
        const { id, batch } = workbench.run(run);
        if (batch) return resubmit(workbench, id, options);
        const started = await workbench.resume(id);
        const followed = follow(workbench, started, options);
        tell(`Resuming ${started.id}. Ctrl-C stops it and keeps the results.`);
        await followed;
      }),
    );
}
