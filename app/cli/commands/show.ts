import type { Command } from 'commander';
import { InputError } from '../../model/errors.ts';
import { casePage } from '../../present/case.ts';
import { wholeNumber } from '../options.ts';
import { printJson } from '../output.ts';
import { printRun, printRunJson } from '../print-run.ts';
import { printPage } from '../print-section.ts';
import { withWorkbench } from '../workbench.ts';

export function addShowCommand(program: Command): void {
  program
    .command('show')
    .description('print a saved run')
    .argument('<run>', 'an id or the start of one, latest, latest~N, or baseline')
    .option(
      '--case <number>',
      'one case, by its number in the table, with its samples, build log, source and compiler report',
      wholeNumber,
    )
    .option('--all', 'every case of a tuning or a survey, not only its summary')
    .option('--json', 'print JSON')
    .action((name: string, options: { case?: number; all?: boolean; json?: boolean }) =>
      withWorkbench((workbench) => {
        if (options.case === undefined)
          return options.json ? printRunJson(workbench.run(name)) : printRun(workbench.fullRun(name), options);
        const run = workbench.fullRun(name);
        const { id, results, caseCount } = run;
        const result = results.find(({ index }) => index + 1 === options.case);
        if (!result) throw new InputError(`Run ${id} has no result ${options.case}; its cases are 1 to ${caseCount}.`);
        if (options.json) return printJson(result);
        const workload = run.workloads.find((each) => each.id === result.workload) ?? run.workloads[0];
        printPage(casePage({ run, workload, result, evidence: result.evidence, form: 'brief' }));
      }),
    );
}
