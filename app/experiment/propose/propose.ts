import { dirname, resolve } from 'node:path';
import { product } from '../../arrays/elements.ts';
import { isReal } from '../../arrays/numbers.ts';
import type { Declaration } from '../../c/declarations.ts';
import { openclKernels, requiredGroupOf, type Kernel } from '../../c/kernels.ts';
import { originsOf } from '../../c/line-map.ts';
import { closerOf, SourceError, spell, type Token } from '../../c/tokens.ts';
import { likelyUnit, numberOf, type Unit } from '../../c/unit.ts';
import { UnknownNameError } from '../../expression/index.ts';
import { isBrookPath } from '../../model/experiments/experiment.ts';
import { mistake } from '../../model/experiments/mistake.ts';
import type { TypedParameter } from '../../plan/workload.ts';
import { kindOf } from '../bind/bind.ts';
import { proposeForBrook } from '../brook/propose.ts';
import type { Files } from '../file/files.ts';
import { Assembler } from '../source/assemble.ts';
import { typedParameter } from '../source/scan.ts';
import { openingLines, sizeNamedBy, type Proposal } from './proposal.ts';
import { structValue } from './struct-value.ts';

/** Square and cubic, so that a size parameter is right whichever extent it means. */
const DOMAINS = [
  { values: { n: 2 ** 20 }, group: [64] },
  { values: { w: 512, h: 512 }, group: [8, 8] },
  { values: { w: 64, h: 64, d: 64 }, group: [4, 4, 4] },
];
const TEMPLATE_VALUE = 4;

/** The bodies of a kernel and of the functions that it calls. */
function codeOf({ body }: Kernel, unit: Unit): string {
  const functions = Map.groupBy(
    unit.declarations.filter(({ scope }) => scope !== null),
    ({ name }) => name?.text,
  );
  const bodies = [body];
  for (const tokens of bodies)
    for (const { text } of tokens) {
      for (const { function: found, end } of functions.get(text) ?? [])
        bodies.push(unit.tokens.slice(found?.body ?? end, end));
      functions.delete(text);
    }
  return bodies.map(spell).join('\n');
}

function rankOf(code: string, parameters: TypedParameter[]): number {
  const used = Array.from(
    code.matchAll(/get_(?:global|local|group)_id ?\( ?([012])/g),
    (found) => Number(found[1]) + 1,
  );
  const images = parameters.map(({ kind, typeName }) => (kind === 'image' ? Number(typeName[5]) : 1));
  return Math.max(1, ...new Set(used), ...images);
}

function isOnlyWritten(name: string, body: Token[]): boolean {
  return body.every(
    ({ text }, at) => text !== name || (body[at + 1]?.text === '[' && body[closerOf(body, at + 1) + 1]?.text === '='),
  );
}

function guess(
  declaration: Declaration,
  { unit, body, sizes, groupSize }: { unit: Unit; body: Token[]; sizes: string[]; groupSize: number },
): [spec: string, reason: string] {
  const parameter = typedParameter(declaration, unit);
  const { name, type, typeName, isReadOnly, bytes } = parameter;
  const shape = `shape: [${sizes.toReversed().join(', ')}]`;
  switch (kindOf(parameter)) {
    case 'buffer': {
      const typed = unit.baseOf(declaration) === 'void' ? 'type: float, ' : '';
      if (!isReadOnly && isOnlyWritten(name, body))
        return [`{ ${typed}${shape} }`, 'is an output with one element for each work-item'];
      return [`{ ${typed}${shape}, fill: random }`, 'holds one random element for each work-item'];
    }
    case 'image': {
      const access = body.find(({ text }, at) => /_image(ui|i|f)$/.test(text) && body[at + 2]?.text === name);
      const suffix = access?.text.split('_image')[1];
      const [element, rank] = [suffix === 'ui' ? 'uint4' : suffix === 'i' ? 'int4' : 'float4', Number(typeName[5])];
      const extents = sizes.slice(0, rank).toReversed().join(', ');
      return [
        `{ image: ${rank}d, type: ${element}, shape: [${extents}]${isReadOnly ? ', fill: random' : ''} }`,
        `is an image of ${element}`,
      ];
    }
    case 'local':
      return [`{ local: ${groupSize} * ${bytes ?? 16} }`, 'has one element for each work-item of a group'];
    case 'sampler':
      return ['{ sampler: { filter: nearest } }', 'takes the nearest texel'];
    case 'struct':
      if (unit.baseOf(declaration).startsWith('enum ')) return ['1', 'is 1'];
      return [structValue(declaration, unit), 'has 1 in every field'];
    default: {
      if (type && isReal(type.element)) return ['0.5', 'is 0.5'];
      const size = (bytes ?? 0) >= 4 && sizeNamedBy(name, sizes);
      return size ? [size, `is the size ${size}`] : ['1', 'is 1'];
    }
  }
}

/** Renders a template by giving a small number to each name that it turns out to want. */
function sourceOf(files: Files): { source: string; wanted: string[] } {
  const { file } = files.snapshot;
  const assembler = new Assembler(files, [{ path: file, place: { file, line: 1, column: 1 } }], []);
  for (const scope = new Map<string, number>(); ;) {
    try {
      return { source: assembler.assemble({ scope, floats: new Set() }).text, wanted: [...scope.keys()] };
    } catch (error) {
      const name = error instanceof Error && error.cause instanceof UnknownNameError && error.cause.sought;
      if (!name || scope.has(name)) throw error;
      scope.set(name, TEMPLATE_VALUE);
    }
  }
}

function unitOf(source: string, file: string): Unit {
  try {
    return likelyUnit(source, {});
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const origin = originsOf(source)[error.place.line] ?? { file, line: 1 };
    throw mistake({ ...error.place, line: origin.line, file: resolve(dirname(file), origin.file) }, error.message);
  }
}

/** Dotted names as lines of nested YAML. */
function nestedValues(names: string[]): string[] {
  return [...Map.groupBy(names, (name) => name.split('.')[0])].flatMap(([head, group]) => {
    const tails = group.map((name) => name.slice(head.length + 1)).filter(Boolean);
    if (tails.length === 0) return `${head}: ${TEMPLATE_VALUE}`;
    return [`${head}:`, ...nestedValues(tails).map((line) => `  ${line}`)];
  });
}

/** Guesses an experiment from a kernel's signature. `folder` is where the text will be saved. */
export function propose(files: Files, options: { kernel?: string; folder?: string } = {}): Proposal {
  const { file } = files.snapshot;
  if (isBrookPath(file)) return proposeForBrook(files, options);
  const { source, wanted } = sourceOf(files);
  const unit = unitOf(source, file);
  const kernels = openclKernels(unit);
  const kernel = kernels.find(({ name }) => name === (options.kernel ?? name));
  const names = kernels.map(({ name }) => name).join(', ');
  if (!kernel) {
    const cause =
      kernels.length > 0
        ? `There is no kernel ${options.kernel}. Choose from: ${names}.`
        : 'No "__kernel void NAME(...) {" was found. If it needs a macro from outside, write an experiment file.';
    throw mistake({ file, line: 1, column: 1 }, cause);
  }
  const parameters = kernel.parameters.map((declaration) => typedParameter(declaration, unit));
  const code = codeOf(kernel, unit);
  const rank = rankOf(code, parameters);
  const { values, group: usual } = DOMAINS[rank - 1];
  const required = requiredGroupOf(kernel)?.slice(0, rank).map(numberOf);
  const group = required?.every((size) => size !== null) ? required : usual;
  const hasGroups =
    required !== undefined ||
    /\b(get_local_(id|size)|barrier|(__)?local)\b/.test(code) ||
    parameters.some(({ kind }) => kind === 'local');
  const sizes = Object.keys(values);
  const extents = Object.values<number | undefined>(values).map(
    (size = 1, axis) => Math.ceil(size / group[axis]) * group[axis],
  );
  const context = { unit, body: kernel.body, sizes, groupSize: product(group) };
  const guesses = kernel.parameters.map((declaration, at) => {
    const [spec, reason] = guess(declaration, context);
    return { name: parameters[at].name, spec, reason, written: spell(declaration.tokens) };
  });
  const templateValues = wanted.filter((name) => !sizes.includes(name));

  const assumptions = [
    ...(kernels.length > 1 && !options.kernel ? [`${kernel.name} runs, as the first of ${names}.`] : []),
    `There are ${extents.join(' x ')} work-items${hasGroups ? `, in groups of ${group.join(' x ')}` : ''}.`,
    ...templateValues.map((name) => `The template's ${name} is ${TEMPLATE_VALUE}.`),
    ...guesses.map(({ name, reason }) => `${name} ${reason}.`),
  ];
  const lines = [
    ...openingLines(file, options.folder),
    `kernel: ${kernel.name}${kernels.length > 1 ? ` # one of ${names}` : ''}`,
    '',
    '# A list is an axis: each of its values is run.',
    'values:',
    ...sizes.map((name, axis) => `  ${name}: ${extents[axis]}`),
    ...nestedValues(templateValues).map((line) => `  ${line}`),
    '# defines: { TILE: [8, 16] } # the same, and also -D macros',
    '',
    `global: [${sizes.join(', ')}] # x first`,
    `${hasGroups ? '' : '# '}local: [${group.join(', ')}] # left out: the driver chooses`,
    '',
    "# Shapes are as NumPy's, slowest first. Types come from the kernel.",
    'args:',
    ...guesses.map(({ name, spec, written }) => `  ${name}: ${spec} # ${written}`),
    '',
    '# Say what is right, and a wrong result gets no time.',
    '# expect:',
    '#   OUTPUT: INPUT[i] * 2 # or { file: answer.npy, rtol: 1e-5 }',
    `# bytes: 8 * ${sizes.join(' * ')} # read and written, for GB/s`,
  ];
  return { text: `${lines.join('\n')}\n`, assumptions };
}
