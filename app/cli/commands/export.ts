import type { Command } from 'commander';
import { isWinnersName } from '../../tuning/winners/write.ts';
import { tell } from '../output.ts';
import { saveWinners } from '../winners.ts';
import { withWorkbench } from '../workbench.ts';

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('write runs, with their samples and sources, to a file for "weir import"')
    .argument('<run...>')
    .requiredOption(
      '-o, --output <file>',
      'such as runs.weir; NAME.t4.json gets T4, and NAME.h or NAME.winners.json the winners',
    )
    .action((runs: string[], { output }: { output: string }) =>
      withWorkbench((workbench) => {
        if (isWinnersName(output)) return saveWinners(workbench, runs, [output]);
        workbench.exportRuns(runs, output);
        tell(`Wrote ${output}`);
      }),
    );
}
