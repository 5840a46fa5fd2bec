import type { Command } from 'commander';
import { plural } from '../../model/format.ts';
import { writeTrace } from '../../workbench/exchange/trace.ts';
import { wholeNumber } from '../options.ts';
import { print } from '../output.ts';
import { withWorkbench } from '../workbench.ts';

export function addTraceCommand(program: Command): void {
  program
    .command('trace')
    .description("write a run's timelines as a Chrome trace, for Perfetto or chrome://tracing")
    .argument('<run>', 'an id or the start of one, latest, latest~N, or baseline')
    .option('--case <number>', 'one case, by its number in the table', wholeNumber)
    .requiredOption('-o, --output <file>', 'the JSON file to write')
    .action((name: string, options: { case?: number; output: string }) =>
      withWorkbench((workbench) => {
        const index = options.case === undefined ? undefined : options.case - 1;
        const count = writeTrace(workbench.fullRun(name), index, options.output);
        print(`Wrote ${plural(count, 'timeline')} to ${options.output}.`);
      }),
    );
}
