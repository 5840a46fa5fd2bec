// What the host's own steps tell of the buffers, beyond what the kernels' signatures do.
import { isDeepStrictEqual } from 'node:util';
import { allFieldsOf, type StructType } from '../../../arrays/structs/layout.ts';
import { mistake } from '../../../model/experiments/mistake.ts';
import { shortList } from '../../../model/wording.ts';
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

const MOST_FIELDS = 8;

function describeStruct(struct: StructType): string {
  const fields = allFieldsOf(struct).map(({ type, width, name }) => `${typeName({ element: type, width })} ${name}`);
  return `structs of ${struct.bytes} bytes (${shortList(fields, MOST_FIELDS)})`;
}

function describe({ type, image, struct }: TypedArray): string {
  if (struct) return describeStruct(struct);
  return image ? `a ${image.extent.join('x')} image of ${typeName({ element: type, width: image.channels })}` : type;
}

export function requireAlikeBuffers({ nodes, reader }: HostProgram, arrays: Record<string, TypedArray>): void {
  for (const node of allNodes(nodes)) {
    if (node.kind !== 'swap' && node.kind !== 'copy') continue;
    const [first, ...rest] = node.arrays.map(({ name }) => ({
      name,
      holds: describe(arrays[name]),
      struct: arrays[name].struct,
    }));
    const other = rest.find(({ holds, struct }) => holds !== first.holds || !isDeepStrictEqual(struct, first.struct));
    if (other)
      throw mistake(
        reader.place([...node.path, node.kind], true),
        `A ${node.kind} needs buffers of one type, but ${first.name} is ${first.holds} and ${other.name} is ${other.holds === first.holds ? 'another struct' : other.holds}.`,
      );
  }
}
