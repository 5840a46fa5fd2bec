import { BrookError } from '../error.ts';
import type { Kernel, Role, Statement, Variable } from '../tree.ts';
import { areSame, nameOf } from '../types.ts';

const MAX_INPUTS = 128;
const MAX_OUTPUTS = 32;

/** Checks that the parameters make some kind of kernel. */
export function kindOf({ name, place, parameters, result }: Kernel, saysReduce: boolean): Kernel['kind'] {
  const having = (...roles: Role[]): Variable[] => parameters.filter(({ role }) => roles.includes(role));
  const [inputs, outputs, scatters, accumulators] = [
    having('input'),
    having('output', 'vout'),
    having('scatter'),
    having('accumulator'),
  ];
  const refuse = (message: string): never => {
    throw new BrookError(place, message);
  };
  if (having('input', 'gather').length > MAX_INPUTS || outputs.length > MAX_OUTPUTS)
    refuse(`A kernel has at most ${MAX_INPUTS} inputs and ${MAX_OUTPUTS} outputs.`);
  for (const { name: vout, count } of having('vout'))
    if (parameters.some((other) => other.name === count?.name))
      refuse(`${count?.name} is the number of elements that are pushed to ${vout}. Give the parameter another name.`);
  if (saysReduce || accumulators.length > 0) {
    if (
      inputs.length !== 1 ||
      accumulators.length !== 1 ||
      outputs.length + scatters.length > 0 ||
      result.kind !== 'void'
    )
      refuse(
        `A reduction has one input stream and one reduce parameter, such as: reduce void ${name}(float a<>, reduce float r<>).`,
      );
    if (!areSame(inputs[0].type, accumulators[0].type))
      refuse(
        `A reduction's input and result have one type, not ${nameOf(inputs[0].type)} and ${nameOf(accumulators[0].type)}.`,
      );
    return 'reduce';
  }
  if (scatters.length === 0) return 'map';
  if (scatters.length + outputs.length > 1)
    refuse(`${name} scatters to ${scatters[0].name}, so it can have no other output.`);
  return 'scatter';
}

function returns(statement: Statement): boolean {
  if (statement.kind === 'if') return statement.then.some(returns) || statement.otherwise.some(returns);
  return statement.kind === 'return' || ('body' in statement && statement.body.some(returns));
}

export function requireReturn({ name, place, result, body }: Kernel): void {
  if (result.kind !== 'void' && !body.some(returns))
    throw new BrookError(place, `${name} never returns its ${nameOf(result)}.`);
}
