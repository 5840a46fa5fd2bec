import type { Command } from 'commander';
import { InputError } from '../../model/errors.ts';
import { withWorkbench } from '../workbench.ts';

export function addAnnotateCommand(program: Command): void {
  program
    .command('annotate')
    .description("set a run's label or notes")
    .argument('<run>')
    .option('--label <text>', 'its name in lists and reports')
    .option('--notes <text>', 'anything worth remembering')
    .action((run: string, changes: { label?: string; notes?: string }) => {
      if (Object.keys(changes).length === 0) throw new InputError('Give --label, --notes or both.');
      return withWorkbench((workbench) => workbench.annotate(run, changes));
    });
}
