import { parametersIn, type Declaration } from './declarations.ts';
import { closerOf, has, SourceError, splitAtCommas, type Token } from './tokens.ts';
import { typeNameOf, type Unit } from './unit.ts';

/** A kernel's parameter, as the compiler saw it. */
export interface Parameter {
  name: string;
  /** As written, so perhaps a typedef; a pointer's ends with `*`. */
  typeName: string;
  kind: 'global' | 'constant' | 'local' | 'image' | 'sampler' | 'value';
  isReadOnly: boolean;
}

export interface Kernel {
  /** In CUDA C++, with its namespaces and template arguments: `blas::sum<float,256>`. */
  name: string;
  declaration: Declaration;
  parameters: ReturnType<typeof parametersIn>;
  /** What stands between its brackets. */
  list: Token[];
  /** What stands around its name and parameters: keywords and attributes. */
  head: Token[];
  /** With its braces. */
  body: Token[];
}

export const OPENCL_KERNEL = /^(__)?kernel$/;

/** As an OpenCL driver would describe it. A pointer without an address space is global. */
export function parameterOf({ name, type, extents }: Declaration, unit: Unit): Parameter {
  const words = unit.resolved(type);
  const says = (qualifier: string): boolean => words.includes(qualifier) || words.includes(`__${qualifier}`);
  const image = words.find((word) => /^image\w+_t$/.test(word));
  const typeName = image ?? typeNameOf(type.map(({ text }) => text)) + (extents.length > 0 ? '*' : '');
  const described = (kind: Parameter['kind'], isReadOnly: boolean): Parameter => ({
    name: name?.text ?? '',
    typeName,
    kind,
    isReadOnly,
  });
  if (image) return described('image', !says('write_only') && !says('read_write'));
  if (extents.length === 0 && !words.includes('*')) return described(says('sampler_t') ? 'sampler' : 'value', false);
  if (says('constant')) return described('constant', true);
  const pointee = extents.length > 0 ? words : words.slice(0, words.indexOf('*'));
  return described(says('local') ? 'local' : 'global', pointee.includes('const'));
}

/** The extents of a kernel's `reqd_work_group_size`. */
export function requiredGroupOf({ head }: Kernel): Token[][] | null {
  const at = head.findIndex(({ text }) => /^(__)?reqd_work_group_size(__)?$/.test(text));
  return at < 0 ? null : splitAtCommas(head.slice(at + 2, closerOf(head, at + 1)));
}

function definitionsOf({ tokens, declarations }: Unit, keyword: RegExp): Kernel[] {
  return declarations.flatMap((declaration) => {
    const { name, type, start, end } = declaration;
    const { open = 0, close = 0, body } = declaration.function ?? {};
    if (!name || !body || !has(type, keyword)) return [];
    const list = tokens.slice(open + 1, close);
    return {
      name: name.text,
      declaration,
      parameters: parametersIn(list),
      list,
      head: [...tokens.slice(start, open - 1), ...tokens.slice(close + 1, body)],
      body: tokens.slice(body, end),
    };
  });
}

export function openclKernels(unit: Unit): Kernel[] {
  return definitionsOf(unit, OPENCL_KERNEL);
}

/** A template gives a kernel for each of its explicit instantiations. */
export function cudaKernels(unit: Unit): Kernel[] {
  const definitions = definitionsOf(unit, /^__global__$/);
  const instances = unit.declarations.flatMap(({ name, type }) => (name && has(type, /^template$/) ? name.text : []));
  const kernels = definitions.flatMap((kernel) => {
    const { type, scope } = kernel.declaration;
    const isInstance = (name: string): boolean => name.startsWith(`${kernel.name}<`);
    const names = has(type, /^template</) ? instances.filter(isInstance) : [kernel.name];
    return names.map((name) => ({ ...kernel, name: (scope ?? '') + name }));
  });
  const template = kernels.length === 0 && definitions.at(0)?.declaration.name;
  if (!template) return kernels;
  const instantiation = `template __global__ void ${template.text}<...>(...);`;
  throw new SourceError(template.place, `A template is no kernel yet. Add: ${instantiation}`);
}
