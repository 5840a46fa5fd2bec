import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { shellQuote } from '../../model/command-line.ts';
import { InputError } from '../../model/errors.ts';
import { isKernelPath } from '../../model/experiments/experiment.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { proposeExperiment } from '../../workbench/experiments.ts';
import { print } from '../output.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description("write an experiment file from a kernel's signature")
    .argument('<file>', 'a .cl, .cl.mako or .br file')
    .option('-k, --kernel <name>', 'which kernel (default: the first)')
    .option('-o, --output <file>', 'where to write it (default: beside the kernel, as .yaml)')
    .option('--force', 'replace a file that is there')
    .action((file: string, { kernel, output, force }: { kernel?: string; output?: string; force?: boolean }) => {
      if (!isKernelPath(file)) throw new InputError(`${file} is not a kernel. Give a .cl, .cl.mako or .br file.`);
      const target = output ?? file.replace(/(\.(cl|ocl|mako|br))+$/i, '.yaml');
      if (!/\.ya?ml$/i.test(target)) throw new InputError(`The proposal is YAML, so ${target} should end in .yaml.`);
      const { text, assumptions } = proposeExperiment(resolve(file), {}, { kernel, folder: dirname(resolve(target)) });
      if (existsSync(target) && !force)
        throw new InputError(`${target} exists. Add --force to replace it, or choose another name with -o.`);
      writeFileAtomically(target, text);
      print(`Wrote ${target}. It assumes:`);
      for (const assumption of assumptions) print(`  ${assumption}`);
      print(`Run it with: weir run ${shellQuote(target)}`);
    });
}
