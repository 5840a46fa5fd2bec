import type { Command } from 'commander';
import { formatAxisValue } from '../../model/format.ts';
import { listOf } from '../../model/wording.ts';
import { SURVEY } from '../../model/workloads/survey.ts';
import type { Axis } from '../../model/workloads/workload.ts';
import type { Workload } from '../../plan/workload.ts';
import { findWorkload, workloads } from '../../workloads/index.ts';
import { print, printJson, printRows } from '../output.ts';

const OTHER_VALUES: Record<Axis['kind'], string[]> = {
  choice: [],
  integer: ['any whole number'],
  number: ['any number'],
  shape: ['any shape'],
  file: ["a file's path"],
};

function printAxes(workload: Workload): void {
  const { id, question, description, axes } = workload.info;
  const defaults = workload.defaults([], false);
  print(`${id}: ${question}`, 'strong');
  print(description);
  for (const axis of axes) {
    const conditions = Object.entries(axis.only ?? {}).map(([other, values]) => `${other}=${values.join(',')}`);
    print();
    print(axis.id, 'strong');
    print(`  ${axis.description}`);
    print(`  Values:  ${[...axis.choices.map(formatAxisValue), ...OTHER_VALUES[axis.kind]].join(', ')}`);
    print(
      `  Default: ${defaults[axis.id].map(formatAxisValue).join(', ')}${axis.isSize ? ', scaled to suit the device' : ''}`,
    );
    if (conditions.length > 0) print(`  Only with ${conditions.join(' and ')}`);
  }
  const parts = workload.parts?.(false) ?? [];
  const pinned = [...new Set(parts.flatMap((part) => Object.keys(part)))];
  if (pinned.length === 0) return;
  print(`\nUnless you set ${listOf(pinned, 'or')}, a run takes only these combinations:`);
  for (const part of parts) {
    const settings = Object.entries(part).map(([axis, values]) => `${axis}=${values.map(formatAxisValue).join(',')}`);
    print(`  ${settings.join(' ')}`);
  }
}

export function addWorkloadsCommand(program: Command): void {
  program
    .command('workloads')
    .description('list the workloads, or the axes of one')
    .argument('[workload]')
    .option('--json', 'print axes and metrics as JSON')
    .action((id: string | undefined, { json }: { json?: boolean }) => {
      if (id === SURVEY.id && !json) return print(`${SURVEY.description} It has no axes.`);
      const chosen = id === undefined || id === SURVEY.id ? workloads : [findWorkload(id)];
      if (json) return printJson(chosen.map(({ info }) => info));
      if (id !== undefined) return printAxes(chosen[0]);
      printRows(
        ['Workload', 'Question'],
        chosen.map(({ info }) => [info.id, info.question]),
      );
      print('\n"weir workloads NAME" lists its axes.', 'muted');
      print('"weir run survey" runs a short form of them all, and makes a report card for each device.', 'muted');
    });
}
