import type { Command } from 'commander';
import { tell } from '../output.ts';
import { withWorkbench } from '../workbench.ts';

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('write runs, with their samples and sources, to a file for "weir import"')
    .argument('<run...>')
    .requiredOption('-o, --output <file>', 'such as runs.weir; a name like results.t4.json gets T4, for other tuners')
    .action((runs: string[], { output }: { output: string }) =>
      withWorkbench((workbench) => {
        workbench.exportRuns(runs, output);
        tell(`Wrote ${output}`);
      }),
    );
}
