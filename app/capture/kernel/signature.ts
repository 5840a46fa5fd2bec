// Joins a launch's arguments with the parameters in the kernel's source.
import { openclKernels, parameterOf, type Kernel, type Parameter } from '../../c/kernels.ts';
import { has } from '../../c/tokens.ts';
import type { Unit } from '../../c/unit.ts';
import { plural } from '../../model/format.ts';
import type { Argument, Launch } from '../messages.ts';
import { Refusal } from '../refusal.ts';
import { heldBy, type Held } from './types.ts';

export interface Passed<Given extends Argument = Argument> extends Parameter, Held {
  index: number;
  given: Given;
}

export function signatureOf(name: string, unit: Unit, { args }: Launch): { kernel: Kernel; passed: Passed[] } {
  const kernel = openclKernels(unit).find((each) => each.name === name);
  if (!kernel)
    throw new Refusal("Weir cannot find it in the source. It may depend on a macro of the device's compiler.");
  const { parameters } = kernel;
  if (parameters.length !== args.length)
    throw new Refusal(
      `It was given ${plural(args.length, 'argument')}, and Weir reads ${parameters.length} in its source. They may depend on a macro of the device's compiler.`,
    );
  const passed = parameters.map((declared, index): Passed => {
    const parameter = { ...parameterOf(declared, unit), index, given: args[index] };
    if (has(declared.type, /^(pipe|queue_t)$/))
      throw new Refusal(`${parameter.name} is a pipe or a device queue, which an experiment cannot pass.`);
    return { ...parameter, ...heldBy(declared, unit) };
  });
  return { kernel, passed };
}
