import type { Command } from 'commander';
import { addComparisonOptions, chosenComparison, type ComparisonOptions } from '../comparison-options.ts';
import { print } from '../output.ts';
import { REPORT_FILE_HELP, saveReport } from '../save-report.ts';
import { withWorkbench } from '../workbench.ts';

const EXAMPLES = `
Examples:
  weir report latest -o report.html
  weir report baseline latest -o pull-request.md
  weir report latest --by-axis layout=buffer -o layouts.pdf`;

export function addReportCommand(program: Command): void {
  addComparisonOptions(program.command('report'))
    .description('write a report of one run or several')
    .argument('<runs...>', 'each later run is also compared with the first, unless an option says what to compare')
    .requiredOption('-o, --output <file>', REPORT_FILE_HELP)
    .addHelpText('after', EXAMPLES)
    .action((names: string[], { output, ...options }: ComparisonOptions & { output: string }) =>
      withWorkbench(async (workbench) =>
        print(await saveReport(workbench, names, output, chosenComparison(names, options))),
      ),
    );
}
