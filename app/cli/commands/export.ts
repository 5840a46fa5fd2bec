import type { Command } from 'commander';
import { InputError } from '../../model/errors.ts';
import { tell } from '../output.ts';
import { saveWinners, winnersOption } from '../winners.ts';
import { withWorkbench } from '../workbench.ts';

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('write runs, with their samples and sources, to a file for "weir import"; or their winners')
    .argument('<run...>')
    .option('-o, --output <file>', 'such as runs.weir; a name like results.t4.json gets T4, for other tuners')
    .addOption(winnersOption())
    .action((runs: string[], { output, winners }: { output?: string; winners?: string[] }) =>
      withWorkbench((workbench) => {
        if (output === undefined && !winners) throw new InputError('Give --output FILE, or --winners FILE.');
        if (output !== undefined) {
          workbench.exportRuns(runs, output);
          tell(`Wrote ${output}`);
        }
        if (winners) saveWinners(workbench, runs, winners);
      }),
    );
}
