// Joins what the source says of a CUDA C++ kernel, the names, with what the compiler says, the types.
import type { Declaration } from '../../../c/declarations.ts';
import { parameterOf, parameterTypesOf, TEXTURE, type Kernel } from '../../../c/kernels.ts';
import { partsOfName, templateArgumentsOf, templateParametersOf, tidyName } from '../../../c/templates.ts';
import { has, SourceError } from '../../../c/tokens.ts';
import type { Unit } from '../../../c/unit.ts';
import type { CompiledKernel, CompiledParameter } from '../compilers.ts';
import type { Ptx } from '../ptx.ts';
import { answerTo, type Fact, type Subject } from './inquiry.ts';

/** The driver puts the address of a cooperative grid's barrier in this register. */
const GRID_REGISTER = 'envreg1';

/** Of templates that share a name, the one that the compiler has taken. */
function definitionOf({ name, definitions }: Subject, facts: Fact[]): Kernel {
  const { instance = '', types } = partsOfName(name) ?? {};
  const given = templateArgumentsOf(instance).length;
  const misfit = (kernel: Kernel): number =>
    Math.abs(kernel.name === instance ? 0 : templateParametersOf(kernel).length - given) +
    Number(tidyName(parameterTypesOf(kernel)) !== types) / 2 +
    kernel.parameters.filter(({ type }, at) => has(type, /^\*$/) !== facts[at].isPointer).length;
  const found = definitions.filter(({ parameters }) => parameters.length === facts.length);
  if (found.length > 0) return found.reduce((best, kernel) => (misfit(kernel) < misfit(best) ? kernel : best));
  const cause = 'Each needs a name of its own, which a pack or a macro from a system header does not give.';
  throw new SourceError(definitions[0].body[0].place, `Weir cannot read the parameters of ${name}. ${cause}`);
}

/** With the instance's types in place of the template's, so that a struct or a texture is known by its name. */
function parametersOfInstance(kernel: Kernel, name: string): Declaration[] {
  const given = templateArgumentsOf(partsOfName(name)?.instance ?? '');
  const types = new Map(templateParametersOf(kernel).map(({ name }, at) => [name, given.at(at)]));
  return kernel.parameters.map((each) => ({
    ...each,
    type: each.type.flatMap((word) => types.get(word.text) ?? word),
  }));
}

function described(declaration: Declaration, fact: Fact, unit: Unit): CompiledParameter {
  const written = parameterOf(declaration, unit);
  // To the compiler, a texture is a number.
  if (written.kind === 'image') return written;
  const { isPointer, pointsToConst, type, valueType } = fact;
  const typeName = (type ?? written.typeName.replace(/\*$/, '')) + (isPointer ? '*' : '');
  return { ...written, typeName, kind: isPointer ? 'global' : 'value', isReadOnly: pointsToConst, valueType };
}

function symbolParameter(variable: Declaration, symbol: string, fact: Fact, unit: Unit): CompiledParameter {
  const isArray = variable.extents.length > 0 || unit.resolved(variable.type).includes('[]');
  const type = variable.type.filter(({ text }) => !/^__(constant|device)__$/.test(text));
  return {
    ...described({ ...variable, type }, { ...fact, isPointer: isArray }, unit),
    kind: isArray ? 'constant' : 'value',
    isReadOnly: isArray,
    extra: variable.initialiser.length > 0 ? 'optional' : 'required',
    symbol,
  };
}

/** Named as the kernel's `extern __shared__` array is, so that it can get its size as a `__local` parameter does. */
function sharedParameter({ declaration }: Kernel, isUsed: boolean, unit: Unit): CompiledParameter {
  const arrays = unit.declarations.filter(({ type }) => has(type, /^extern$/) && has(type, /^__shared__$/));
  const holds = (outer: Declaration, { start }: Declaration): boolean => outer.start < start && start < outer.end;
  const owners = unit.declarations.filter(({ type }) => has(type, /^__global__$/));
  const array =
    arrays.find((each) => holds(declaration, each)) ??
    arrays.find((each) => !owners.some((owner) => holds(owner, each)));
  const name = array?.name?.text ?? 'shared memory';
  return { name, typeName: 'void*', kind: 'local', isReadOnly: false, extra: isUsed ? 'required' : 'optional' };
}

export function describeCudaKernels(subjects: Subject[], ptx: Ptx, unit: Unit): CompiledKernel[] {
  const answered = subjects.map((subject, id) => ({ subject, ...answerTo(subject, id, ptx) }));
  const variables = answered.flatMap(({ subject: { variable }, symbol, facts }) =>
    variable ? symbolParameter(variable, symbol, facts[0], unit) : [],
  );
  return answered.flatMap(({ subject, symbol, facts }) => {
    const isReadable = subject.definitions.some(({ parameters }) => parameters.length === facts.length);
    if (!isReadable && !subject.isWanted) return [];
    const definition = definitionOf(subject, facts);
    const own = parametersOfInstance(definition, subject.name).map((declaration, at) =>
      described(declaration, facts[at], unit),
    );
    const used = ptx.usedBy(symbol);
    const samplers = own
      .filter(({ typeName }) => typeName === TEXTURE)
      .map(
        ({ name }) =>
          ({
            name: `${name}.sampler`,
            typeName: 'sampler_t',
            kind: 'sampler',
            isReadOnly: true,
            extra: 'optional',
          }) as const,
      );
    const hasShared = [...ptx.variables].some(([name, { isDynamicShared }]) => isDynamicShared && used.has(name));
    const symbols = variables.filter((each) => used.has(each.symbol ?? ''));
    return {
      name: subject.name,
      symbol,
      parameters: [...own, sharedParameter(definition, hasShared, unit), ...samplers, ...symbols],
      requiredGroup: null,
      isCooperative: used.has(GRID_REGISTER),
    };
  });
}
