import type { Command } from 'commander';
import { followRun } from '../follow-run.ts';
import { collect } from '../options.ts';
import { withWorkbench } from '../workbench.ts';

export function addRerunCommand(program: Command): void {
  program
    .command('rerun')
    .description('run again with the same settings')
    .argument('<run>')
    .option('-d, --device <id|text>', 'other devices than it used; repeatable', collect)
    .option('--label <text>', 'another name for the new run')
    .option('--json', 'print the run as JSON')
    .action((run: string, options: { device?: string[]; label?: string; json?: boolean }) =>
      withWorkbench(async (workbench) => {
        const request = workbench.requestToRepeat(run);
        const changes = { devices: options.device ?? request.devices, label: options.label ?? request.label };
        await followRun(workbench, { ...request, ...changes }, options);
      }),
    );
}
