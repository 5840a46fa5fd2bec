import type { Command } from 'commander';
import { applyGate } from '../../analysis/compare/gate.ts';
import { InputError } from '../../model/errors.ts';
import type { CompareRequest } from '../../model/results/comparison.ts';
import { isPair, oldIdOf } from '../../model/results/old-version.ts';
import type { Workbench } from '../../workbench/service.ts';
import { addComparisonOptions, chosenComparison, gateOption, type ComparisonOptions } from '../comparison-options.ts';
import { printJson, tell } from '../output.ts';
import { printComparison, tellGate } from '../print-comparison.ts';
import { REPORT_FILE_HELP, saveReport } from '../save-report.ts';
import { withWorkbench } from '../workbench.ts';

interface CompareOptions extends ComparisonOptions {
  failIfSlower?: number;
  json?: boolean;
  output?: string;
}

const EXAMPLES = `
Examples:
  weir compare latest~1 latest
  weir compare latest --fail-if-slower 5                 against the pinned baseline
  weir compare latest --by-device pocl                   each other device against that one
  weir compare latest --by-axis "layout=buffer,image2d"  image2d against buffer
  weir compare latest --by-axis width=1 -o widths.csv    with the speed-ups in a file`;

function runsAgainstFirst(workbench: Workbench, runs: string[]): CompareRequest {
  const [first, ...later] = runs.map((run) => workbench.run(run).id);
  if (later.includes(first)) tell(`weir: run ${first} is being compared with itself.`);
  if (later.length > 0) return { by: 'run', runs: [first, ...later] };
  if (isPair(workbench.run(first))) return { by: 'run', runs: [oldIdOf(first), first] };

  const advice = 'Name a second run, or use --by-device or --by-axis.';
  let baseline: string;
  try {
    baseline = workbench.run('baseline').id;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${error.message} ${advice}`) : error;
  }
  if (baseline === first) throw new InputError(`Run ${first} is the pinned baseline itself. ${advice}`);
  return { by: 'run', runs: [baseline, first] };
}

export function addCompareCommand(program: Command): void {
  addComparisonOptions(program.command('compare'))
    .description('compare runs, devices, or the values of an axis')
    .argument(
      '<runs...>',
      'each later run is compared with the first, and a single run with its old version or the pinned baseline',
    )
    .addOption(gateOption())
    .option('-o, --output <file>', `also write it as a report; ${REPORT_FILE_HELP}`)
    .option('--json', 'print JSON')
    .addHelpText('after', EXAMPLES)
    .action((runs: string[], options: CompareOptions) =>
      withWorkbench(async (workbench) => {
        const request = chosenComparison(runs, options) ?? runsAgainstFirst(workbench, runs);
        const comparison = workbench.compare(request);
        const compared = request.runs.map((run) => workbench.run(run));
        const gate =
          options.failIfSlower === undefined ? undefined : applyGate(comparison, options.failIfSlower, compared);
        if (options.output !== undefined)
          tell(`Wrote ${await saveReport(workbench, request.runs, options.output, request)}`);
        if (options.json) printJson({ ...comparison, gate });
        else printComparison(comparison, compared);
        if (gate) tellGate(gate);
        if (gate && !gate.passed) process.exitCode = 1;
      }),
    );
}
