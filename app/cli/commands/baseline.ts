import type { Command } from 'commander';
import { InputError } from '../../model/errors.ts';
import { print } from '../output.ts';
import { withWorkbench } from '../workbench.ts';

export function addBaselineCommand(program: Command): void {
  program
    .command('baseline')
    .description('pin the run that others are compared with, or print its id')
    .argument('[run]')
    .option('--clear', 'pin none')
    .action((run: string | undefined, { clear }: { clear?: boolean }) =>
      withWorkbench((workbench) => {
        if (clear && run !== undefined) throw new InputError('Give a run or --clear, not both.');
        if (clear) return workbench.pinBaseline(null);
        if (run !== undefined) workbench.pinBaseline(run);
        print(workbench.run('baseline').id);
      }),
    );
}
