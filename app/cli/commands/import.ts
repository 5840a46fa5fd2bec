import type { Command } from 'commander';
import { plural } from '../../model/format.ts';
import { print, printJson } from '../output.ts';
import { withWorkbench } from '../workbench.ts';

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('add the runs of a file from "weir export"; nothing in it is ever run')
    .argument('<file>')
    .option('--json', 'print the ids as JSON')
    .action((file: string, { json }: { json?: boolean }) =>
      withWorkbench((workbench) => {
        const outcome = workbench.importRuns(file);
        if (json) return printJson(outcome);
        const { added, alreadyPresent } = outcome;
        print(added.length > 0 ? `Added ${plural(added.length, 'run')}: ${added.join(' ')}` : 'Added nothing.');
        if (alreadyPresent.length > 0) print(`Already here: ${alreadyPresent.join(' ')}`);
      }),
    );
}
