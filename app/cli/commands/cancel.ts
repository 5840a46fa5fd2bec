import type { Command } from 'commander';
import { tallyOf } from '../../present/tally.ts';
import { print, printJson } from '../output.ts';
import { runJson } from '../print-run.ts';
import { withWorkbench } from '../workbench.ts';

export function addCancelCommand(program: Command): void {
  program
    .command('cancel')
    .description('stop a run that Slurm or another Weir has in hand, and keep its results')
    .argument('<run>')
    .option('--force', 'call it cancelled even if Slurm cannot be reached')
    .option('--json', 'print the run as JSON')
    .action((name: string, { force, json }: { force?: boolean; json?: boolean }) =>
      withWorkbench(async (workbench) => {
        const { id } = workbench.run(name);
        await workbench.stop(id, { force });
        const run = workbench.run(id);
        if (json) printJson(runJson(workbench, run));
        else print(`Run ${id} is ${run.state}. ${tallyOf(run)}.`);
      }),
    );
}
