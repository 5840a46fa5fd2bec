// What the host's own steps tell of the buffers, beyond what the kernels' signatures do.
import { mistake } from '../../../model/experiments/mistake.ts';
import type { TypedParameter } from '../../../plan/workload.ts';
import type { ArrayArgument } from '../arguments.ts';
import type { TypedArray } from '../arrays.ts';
import { typeName } from '../by-value.ts';
import { allNodes } from './tree.ts';
import type { HostProgram } from './walk.ts';

/** An array, and the parameters that it is passed to. */
export interface Use {
  argument: ArrayArgument;
  parameters: TypedParameter[];
}

/** A buffer takes the types of those that it is swapped or copied with, and one that the host changes is no input. */
export function addHostUses({ nodes }: HostProgram, uses: Map<string, Use>): void {
  const steps = allNodes(nodes).flatMap((node) => ('arrays' in node ? node : []));
  const own = new Map([...uses].map(([name, { parameters }]) => [name, parameters]));
  // Twice, since a buffer may get its type through one that a later step connects with a kernel.
  for (const { kind, arrays } of [...steps, ...steps]) {
    arrays.forEach((argument, at) => {
      const { name } = argument;
      const use = uses.get(name) ?? { argument, parameters: [] };
      const others = kind === 'fill' ? [] : arrays.flatMap((other) => uses.get(other.name)?.parameters ?? []);
      const isUntouched = kind === 'copy' && at === 0;
      if (kind === 'swap' || use.parameters.length === 0) {
        const typed = isUntouched ? others.map((each) => ({ ...each, isReadOnly: true })) : others;
        use.parameters = [...new Set([...use.parameters, ...typed])];
      }
      // Kernels that only read a swapped name still need something in it at first.
      if (kind === 'swap' && own.get(name)?.every(({ isReadOnly }) => isReadOnly))
        use.argument = { ...use.argument, use: argument.use ?? 'inout' };
      else if (!isUntouched) use.parameters = use.parameters.map((each) => ({ ...each, isReadOnly: false }));
      uses.set(name, use);
    });
  }
  for (const [name, { argument, parameters }] of uses) {
    if (parameters.length === 0 && !argument.type)
      throw mistake(argument.place, `No kernel takes ${name}, so give it a type, such as type: float.`);
  }
}

export function requireAlikeBuffers({ nodes, reader }: HostProgram, arrays: Record<string, TypedArray>): void {
  const describe = ({ type, image }: TypedArray): string =>
    image ? `a ${image.extent.join('x')} image of ${typeName({ element: type, width: image.channels })}` : type;
  for (const node of allNodes(nodes)) {
    if (node.kind !== 'swap' && node.kind !== 'copy') continue;
    const [first, ...rest] = node.arrays.map(({ name }) => ({ name, holds: describe(arrays[name]) }));
    const other = rest.find(({ holds }) => holds !== first.holds);
    if (other)
      throw mistake(
        reader.place([...node.path, node.kind], true),
        `A ${node.kind} needs buffers of one type, but ${first.name} is ${first.holds} and ${other.name} is ${other.holds}.`,
      );
  }
}
