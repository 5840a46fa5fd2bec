import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../../model/errors.ts';
import { plural } from '../../model/format.ts';
import { printableLine } from '../../report/printable.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { readTextFile } from '../../system/read-text.ts';
import { convertT1 } from '../../tuning/t1/convert.ts';
import { looksLikeT1 } from '../../tuning/t1/read.ts';
import { MAX_EXCHANGE_BYTES } from '../../workbench/exchange/exchange.ts';
import { print, printJson, tell } from '../output.ts';
import { withWorkbench } from '../workbench.ts';

interface Options {
  output?: string;
  json?: boolean;
}

function importProblem(
  text: string,
  file: string,
  { output = `${file.replace(/\.json$/i, '')}.yaml`, json }: Options,
): void {
  if (!/\.ya?ml$/i.test(output))
    throw new InputError(`The experiment is written as YAML, so name it *.yaml, not ${output}.`);
  const { text: experiment, wrapper, notes, command } = convertT1(text, file, output);
  const taken = [output, wrapper?.path].find((path) => path && existsSync(path));
  if (taken) throw new InputError(`${taken} exists already. Remove it, or name another file with -o.`);
  if (wrapper) writeFileAtomically(wrapper.path, wrapper.text);
  writeFileAtomically(output, experiment);
  if (json) return printJson({ file: output, notes, command });
  print(`Wrote ${output}`);
  for (const note of notes) print(`• ${printableLine(note)}`);
  print(`To tune it: ${command}`);
}

function importRuns(file: string, { output, json }: Options): Promise<void> {
  if (output !== undefined) throw new InputError(`-o is for a T1 problem, and ${file} has no ConfigurationSpace.`);
  return withWorkbench((workbench) => {
    const { warning, ...outcome } = workbench.importRuns(file);
    if (warning) tell(warning);
    if (json) return printJson(outcome);
    const { added, alreadyPresent, updated, remarks = [] } = outcome;
    print(added.length > 0 ? `Added ${plural(added.length, 'run')}: ${added.join(' ')}` : 'Added nothing.');
    if (alreadyPresent.length > 0) print(`Already here: ${alreadyPresent.join(' ')}`);
    if (updated) print(`Took the file's label or notes for: ${updated.join(' ')}`);
    for (const remark of remarks) print(printableLine(remark), 'warn');
  });
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('add the runs from "weir export", or make an experiment of a T1 problem; nothing is ever run')
    .argument('<file...>')
    .option('-o, --output <file>', 'the experiment file for a T1 problem (default: beside it, as .yaml)')
    .option('--json', 'print JSON')
    .action(async (files: string[], options: Options) => {
      if (files.length > 1 && (options.json || options.output)) throw new InputError('--json and -o take one file.');
      for (const file of files) {
        const text = readTextFile(file, MAX_EXCHANGE_BYTES);
        await (looksLikeT1(text) ? importProblem(text, file, options) : importRuns(file, options));
      }
    });
}
