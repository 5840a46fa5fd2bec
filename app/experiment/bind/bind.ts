import type { Scope } from '../../expression/index.ts';
import { unknownName } from '../../model/errors.ts';
import type { ArgumentKind } from '../../model/experiments/experiment.ts';
import { mistake } from '../../model/experiments/mistake.ts';
import type { Built, Step, TypedParameter } from '../../plan/workload.ts';
import type { DataFiles } from '../file/data-files.ts';
import { isArray, type ArrayArgument, type CaseArgument } from './arguments.ts';
import { arrayFor, type TypedArray } from './arrays.ts';
import { encodeStruct, encodeVector } from './by-value.ts';
import { requireKernel, type CaseLaunch, type CaseProgram } from './program.ts';

export interface BoundProgram {
  arrays: Record<string, TypedArray>;
  /** Each once, whatever the repeat count. */
  steps: Step[];
}

const EXAMPLES: Record<ArgumentKind, string> = {
  buffer: '{ shape: [n], fill: random }',
  image: '{ image: 2d, type: float4, shape: [h, w] }',
  local: '{ local: 1024 }',
  sampler: '{ sampler: { filter: nearest } }',
  scalar: '1',
  struct: '{ struct: { FIELD: { float: 1.5 } } }',
};

export function kindOf({ kind, type }: TypedParameter): ArgumentKind {
  if (kind === 'value') return type ? 'scalar' : 'struct';
  return kind === 'global' || kind === 'constant' ? 'buffer' : kind;
}

/** A scalar that `args` leaves out takes the value of its own name. `example` is for the message if it has none. */
export function argumentNamed(
  name: string,
  isScalar: boolean,
  example: () => string,
  { args, places }: CaseLaunch,
  scope: Scope,
): CaseArgument {
  const [given, value] = [args.get(name), scope.get(name)];
  if (given) return given;
  if (isScalar && (typeof value === 'number' || typeof value === 'bigint'))
    return { kind: 'scalar', name, place: places.args, values: [value] };
  throw mistake(places.args, `The kernel's parameter ${name} has no argument. Under args, add ${name}: ${example()}`);
}

export function argumentFor(parameter: TypedParameter, launch: CaseLaunch, scope: Scope): CaseArgument {
  return argumentNamed(parameter.name, parameter.kind === 'value', () => EXAMPLES[kindOf(parameter)], launch, scope);
}

/** `aliases` may be given too, though no parameter has their names. */
export function requireKnownArguments(
  { ownArgs }: CaseLaunch,
  parameters: { name: string }[],
  aliases: string[] = [],
): void {
  const names = parameters.map(({ name }) => name);
  for (const [name, place] of ownArgs)
    if (![...names, ...aliases].includes(name))
      throw mistake(place, unknownName('kernel parameter', name, names).message);
}

function stepArgument(argument: CaseArgument, parameter: TypedParameter): Step['args'][number] {
  const { name, type, bytes, typeName } = parameter;
  const wanted = kindOf(parameter);
  if (argument.kind !== wanted) {
    throw mistake(
      argument.place,
      `The kernel's ${name} is ${typeName}, which takes ${wanted === 'image' ? 'an' : 'a'} ${wanted} argument, such as ${EXAMPLES[wanted]}`,
    );
  }
  switch (argument.kind) {
    case 'scalar':
      return { value: encodeVector(type ?? { element: 'int', width: 1 }, argument.values, argument.place) };
    case 'struct':
      return { value: encodeStruct(argument.fields, bytes, argument.place) };
    case 'local':
      return { localBytes: argument.bytes };
    case 'sampler':
      return { sampler: argument.sampler };
    default:
      if (/^image\d/.test(typeName) && typeName !== `image${argument.rank}d_t`) {
        throw mistake(
          argument.place,
          `The kernel's ${name} is ${typeName}, not a ${argument.rank}-D image. Weir passes image2d_t and image3d_t.`,
        );
      }
      return argument.name;
  }
}

/** Matches a case's arguments with its kernels' parameters. */
export function bindProgram(
  { launches, scope }: CaseProgram,
  built: Pick<Built, 'kernels' | 'signature' | 'requiredGroup'>,
  files: DataFiles,
): BoundProgram {
  const uses = new Map<string, { argument: ArrayArgument; parameters: TypedParameter[] }>();
  const steps = launches.map((launch): Step => {
    const kernel = requireKernel(launch, built.kernels());
    const args = built.signature(kernel).map((parameter) => {
      const argument = argumentFor(parameter, launch, scope);
      if (isArray(argument))
        uses.set(argument.name, { argument, parameters: [...(uses.get(argument.name)?.parameters ?? []), parameter] });
      return stepArgument(argument, parameter);
    });
    const { global, offset } = launch;
    return {
      kernel,
      args,
      global,
      ...(offset && { offset }),
      local: launch.local ?? built.requiredGroup(kernel)?.slice(0, global.length) ?? null,
    };
  });
  const arrays = [...uses].map(
    ([name, { argument, parameters }]) => [name, arrayFor(argument, parameters, files, scope)] as const,
  );
  return { arrays: Object.fromEntries(arrays), steps };
}
