import type { Command } from 'commander';
import { plural } from '../../model/format.ts';
import { UNDO_DAYS } from '../../model/results/history.ts';
import { print } from '../output.ts';
import { withWorkbench } from '../workbench.ts';

export function addDeleteCommand(program: Command): void {
  program
    .command('delete')
    .description(`delete runs; they can be restored for ${UNDO_DAYS} days`)
    .argument('<run...>')
    .action((runs: string[]) =>
      withWorkbench((workbench) => {
        const ids = workbench.delete(runs);
        print(`Deleted ${plural(ids.length, 'run')}. To undo: weir restore ${ids.join(' ')}`);
      }),
    );
}
