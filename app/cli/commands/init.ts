import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { printedWord } from '../../model/command-line.ts';
import { InputError } from '../../model/errors.ts';
import { isBarePath, KERNEL_ENDINGS, withoutKernelEnding } from '../../model/experiments/experiment.ts';
import { isInFlag, type Flag } from '../../model/flags.ts';
import { Mistake } from '../../model/experiments/mistake.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { inspectExperiment, proposeExperiment } from '../../workbench/experiments.ts';
import { addExperimentFlags, flagsOf } from '../experiment-flags.ts';
import { print } from '../output.ts';

/** Other mistakes are left in the file, which is the place to mend them. */
function requireSoundFlags(file: string, flags?: Flag[]): void {
  const problems = flags ? inspectExperiment(file, {}, flags).problems.filter(isInFlag) : [];
  if (problems.length > 0) throw new Mistake(problems);
}

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description("write an experiment file from a kernel's signature")
    .argument('<file>', `a kernel (${KERNEL_ENDINGS})`)
    .option('-o, --output <file>', 'where to write it (default: beside the kernel, as .yaml)')
    .option('--force', 'replace a file that is there');
  addExperimentFlags(command).action((file: string, options: { output?: string; force?: boolean }) => {
    const [{ output, force }, flags] = [options, flagsOf(options)];
    if (!isBarePath(file)) throw new InputError(`${file} is not a kernel. Give one of ${KERNEL_ENDINGS}.`);
    const target = output ?? `${withoutKernelEnding(file)}.yaml`;
    if (!/\.ya?ml$/i.test(target)) throw new InputError(`The proposal is YAML, so ${target} should end in .yaml.`);
    const { text, assumptions } = proposeExperiment(resolve(file), {}, { flags, folder: dirname(resolve(target)) });
    requireSoundFlags(resolve(file), flags);
    if (existsSync(target) && !force)
      throw new InputError(`${target} exists. Add --force to replace it, or choose another name with -o.`);
    writeFileAtomically(target, text);
    print(`Wrote ${target}.${assumptions.length > 0 ? ' It assumes:' : ''}`);
    for (const assumption of assumptions) print(`  ${assumption}`);
    print(`Run it with: weir run ${printedWord(target)}`);
  });
}
