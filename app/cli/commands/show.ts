import type { Command } from 'commander';
import { checkOf } from '../../analysis/findings/checking.ts';
import { cardTable, samplingFacts } from '../../analysis/sampling.ts';
import type { CompilerReport } from '../../model/devices/compiler.ts';
import { deviceLabel } from '../../model/devices/device.ts';
import { InputError } from '../../model/errors.ts';
import { formatParams, formatSeconds, formatUncertainty } from '../../model/format.ts';
import type { FullRun } from '../../model/results/run.ts';
import { kernelsTable } from '../../present/compiler-tables.ts';
import { printableLine } from '../../report/printable.ts';
import { wholeNumber } from '../options.ts';
import { print, printJson, printTable } from '../output.ts';
import { printRun, printRunJson } from '../print-run.ts';
import { withWorkbench } from '../workbench.ts';

function printCompilerReport(report: CompilerReport): void {
  if (report.listing) {
    print(`\n${report.listing.language}`, 'strong');
    print(report.listing.text.trimEnd());
  }
  print('\nWhat the compiler says', 'strong');
  printTable(kernelsTable(report));
  for (const remark of report.remarks) print(remark);
}

function printCase(run: FullRun, result: FullRun['results'][number]): void {
  const { evidence, launches, seconds, status, warnings = [] } = result;
  const sections = {
    Status: [
      status,
      result.message,
      status === 'ok' && `Its output ${checkOf(result, run).predicate}.`,
      ...warnings.map((text) => `Warning: ${printableLine(text)}`),
      ...result.notes,
    ]
      .filter(Boolean)
      .join('\n'),
    Time:
      seconds &&
      [
        `${formatSeconds(seconds.median)} ${formatUncertainty(seconds)}`.trim(),
        ...samplingFacts(seconds).map((fact) => fact.join(': ')),
      ].join('\n'),
    'The card, round by round': seconds && cardTable(seconds),
    Launches: launches
      .map(
        ({ kernel, global, local }) =>
          `${kernel}: ${global.join('x')} in groups of ${local?.join('x') ?? "the driver's choice"}`,
      )
      .join('\n'),
    'Samples, round by round': evidence.samples.map((round) => round.map(formatSeconds).join(', ')).join('\n'),
    'Build options': result.buildOptions.join(' '),
    'Build log': evidence.buildLog,
    Output: evidence.output,
    Source: evidence.source,
  };
  print(`${result.workload} ${formatParams(result.params)} on ${deviceLabel(result.device)}`, 'strong');
  for (const [title, content] of Object.entries(sections)) {
    if (!content) continue;
    print(`\n${title}`, 'strong');
    if (typeof content === 'string') print(content.trimEnd());
    else printTable(content);
  }
  if (evidence.compiler) printCompilerReport(evidence.compiler);
}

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
        return options.json ? printJson(result) : printCase(run, result);
      }),
    );
}
