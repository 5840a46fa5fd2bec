import type { Command } from 'commander';
import { plural } from '../../model/format.ts';
import { print } from '../output.ts';
import { withWorkbench } from '../workbench.ts';

export function addRestoreCommand(program: Command): void {
  program
    .command('restore')
    .description('bring back deleted runs; "weir history --deleted" lists them')
    .argument('<id...>')
    .action((ids: string[]) =>
      withWorkbench((workbench) => {
        workbench.restore(ids);
        print(`Restored ${plural(ids.length, 'run')}.`);
      }),
    );
}
